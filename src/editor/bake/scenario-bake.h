/* Bakes a level's scenarios. Each is baked as the level that sc_level_in_scenario() makes of it,
 * whose light is then stored in the tiles of the real one. */
#pragma once

#include "editor/bake/bake.h"
#include "model/level/scenarios.h"

typedef enum {
    SC_SCENARIOS_ALL,
    SC_SCENARIOS_STALE,
} ScScenarioChoice;

/* The level in the scenario, baked. Only reads `level`. Adds to `stats`, which may be NULL. */
ScLevel *sc_bake_scenario(const ScLevel *level, ScId scenario, int threads, ScProgress *progress,
                          ScBakeStats *stats, GError **error);

/* Stores the light and the fingerprint of `baked` as the scenario's. The level may have changed
 * since: what is gone or has other vertices is skipped. */
void sc_edit_set_scenario_light(ScEdit *edit, ScId scenario, const ScLevel *baked);
/* Its two parts. `record` is one of `baked`, and is skipped unless it is a tile. */
void sc_edit_light_scenario_tile(ScEdit *edit, ScId scenario, const ScLevel *baked,
                                 const ScRecord *record);
void sc_edit_set_scenario_baked_from(ScEdit *edit, ScId scenario, const char *fingerprint);
/* Takes the light of every scenario from `baked`, a copy of the level. */
void sc_edit_take_scenario_light(ScEdit *edit, const ScLevel *baked);

/* What a game shows of the level in a scenario: without what is not exported, and with the default
 * light where the scenario's is missing. One that has never been baked is baked for this. */
ScLevel *sc_level_shown_in(const ScLevel *level, ScId scenario, ScProgress *progress,
                           GError **error);

/* These two are for a level that no document holds. They add to `stats`, which may be NULL. */
bool sc_bake_scenario_in_place(ScLevel *level, ScId scenario, int threads, ScProgress *progress,
                               ScBakeStats *stats, GError **error);
bool sc_bake_scenarios_in_place(ScLevel *level, ScScenarioChoice choice, int threads,
                                ScProgress *progress, ScBakeStats *stats, GError **error);
