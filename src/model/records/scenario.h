/* Another lighting of the same level, such as night: other bake settings, lights that are off, and
 * other colours for zones. model/level/scenarios.h applies it. */
#pragma once

#include "model/base/color.h"
#include "model/level/record.h"

/* What the command line and exports call the level's own lighting. */
#define SC_DEFAULT_SCENARIO_NAME "default"

typedef struct {
    ScRecord record;
    ScId zone; /* no reference: one for a zone that is gone has no effect, and is not saved */
    ScColor color;
} ScZoneColor;

typedef struct {
    ScRecord record;
    ScRecord *bake;                     /* overrides of the bake settings; may be NULL */
    ScId layers_off[SC_MAX_LAYERS_OFF]; /* SC_NO_ID after the last */
    GPtrArray *fog_colors, *ambients;   /* ScZoneColor */
    char *baked_from;                   /* as in ScSettings */
} ScScenario;

SC_DECLARE_RECORD(ScScenario, sc_scenario, SC_KIND_SCENARIO)
SC_DECLARE_RECORD(ScZoneColor, sc_zone_color, SC_KIND_ZONE_COLOR)

bool sc_scenario_turns_off(const ScScenario *scenario, ScId layer);
/* False if SC_MAX_LAYERS_OFF are off already. */
bool sc_scenario_set_layer_off(ScScenario *scenario, ScId layer, bool off);

/* NULL if the list, which may be NULL, has none for this zone. */
const ScColor *sc_zone_color_find(const GPtrArray *list, ScId zone);
/* Replaces the list by one with this colour for the zone, or with none for NULL. */
void sc_zone_color_set(GPtrArray **list, ScId zone, const ScColor *color);
