/* A level as one of its scenarios has it, and blends between two. SC_NO_ID, or the id of a scenario
 * that is gone, stands for the level's own lighting. */
#pragma once

#include "model/level/level.h"
#include "model/records/scenario.h"

/* All zero is the level's own lighting. */
typedef struct {
    ScId from, to;
    float amount; /* of `to`, from 0 to 1 */
} ScScenarioBlend;

/* NULL for the level's own lighting. */
const ScScenario *sc_level_scenario(const ScLevel *level, ScId id);
const char *sc_level_scenario_name(const ScLevel *level, ScId id);
/* The message lists the names that there are. */
bool sc_level_find_scenario(const ScLevel *level, const char *name, ScId *id, GError **error);
/* SC_NO_ID, and then the id (ScId) of each scenario. */
GArray *sc_level_scenario_ids(const ScLevel *level);

/* A new record. */
ScBakeSettings *sc_level_bake_in(const ScLevel *level, ScId scenario);

/* A level of its own, with the scenario's bake settings, zones and baked light, and without the
 * lights that are off. Whatever takes a level, such as the bake, then works on the scenario. A tile
 * that has not been baked for it has no light. */
ScLevel *sc_level_in_scenario(const ScLevel *level, ScId scenario);
/* A new reference to what that level has in place of `record`; NULL for nothing. */
ScRecord *sc_record_in_scenario(const ScLevel *level, ScId id, const ScRecord *record);
/* Whether its light is missing, or was baked from something else than the level holds now. */
bool sc_scenario_is_stale(const ScLevel *level, ScId scenario);

bool sc_light_is_off_in(const ScLevel *level, ScId id, const ScRecord *light);
/* These two give plain copies, which hold no references. A tile that is frozen, or has not been
 * baked for the scenario, keeps its own light. */
ScTile sc_tile_in_scenario(const ScTile *tile, ScId scenario);
ScZone sc_zone_in_blend(const ScLevel *level, ScScenarioBlend blend, const ScZone *zone);
/* As sc_tile_final_colors(). */
void sc_tile_colors_in_blend(const ScTile *tile, const ScMesh *mesh, ScScenarioBlend blend,
                             guint frame, ScRgba *colors);
/* In any scenario. */
bool sc_tile_has_light_frames(const ScTile *tile);
bool sc_scenario_blend_equal(ScScenarioBlend a, ScScenarioBlend b);

/* A copy without the light of scenarios that are gone, and the colours of zones that are. They are
 * kept while a level is open, for Undo to bring back. NULL if there are none. */
ScLevel *sc_level_copy_without_orphans(const ScLevel *level);
