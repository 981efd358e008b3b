/* Direct light with soft shadows: the visible fraction of the sun's disc and of each lamp's sphere,
 * averaged over a patch's sample points. */
#pragma once

#include "editor/bake/final/sample-points.h"
#include "editor/bake/lamps.h"

typedef struct {
    const ScLamps *lamps;
    vec3s sun[SC_MAX_SAMPLE_POINTS]; /* directions */
    vec3s *bulbs;                    /* SC_MAX_SAMPLE_POINTS points for each lamp */
} ScAreaLights;

/* Borrows `lamps`. */
ScAreaLights *sc_area_lights_new(ScTracer *tracer, const ScLamps *lamps);
void sc_area_lights_free(ScAreaLights *area_lights);

float sc_direct_sun_seen(ScTracer *tracer, const ScAreaLights *area_lights,
                         const ScSamplePoints *points);
ScLamplight sc_direct_lamps(ScTracer *tracer, const ScAreaLights *area_lights,
                            const ScSamplePoints *points);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScAreaLights, sc_area_lights_free)
