/* The light at any point of a level, as the classic bake has it without occlusion: the sun, the
 * lamps and the light areas make the edges that need vertices, and cost a ray each. */
#pragma once

#include "model/level/level.h"

typedef struct ScLightMeter ScLightMeter;

ScLightMeter *sc_light_meter_new(const ScLevel *level, GError **error);
void sc_light_meter_free(ScLightMeter *meter);

/* On a surface with the unit `normal`. Safe from any thread. */
ScColor sc_light_meter_read(const ScLightMeter *meter, vec3s position, vec3s normal);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLightMeter, sc_light_meter_free)
