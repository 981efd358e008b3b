/* Live relighting of one scenario. A document of its own mirrors the level as the scenario has it,
 * an ScLive relights that, and the light goes back into the real level. Main thread only. */
#pragma once

#include "editor/bake/live.h"

typedef struct ScScenarioLive ScScenarioLive;

/* The scenario's light must be up to date. Free it before the level or its light is replaced, or
 * the scenario goes; that waits for its threads. */
ScScenarioLive *sc_scenario_live_new(ScDocument *document, ScId scenario);
void sc_scenario_live_free(ScScenarioLive *live);

ScId sc_scenario_live_id(const ScScenarioLive *live);
/* For its state and its signals. */
ScLive *sc_scenario_live_relighter(const ScScenarioLive *live);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScScenarioLive, sc_scenario_live_free)
