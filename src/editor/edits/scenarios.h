/* Adding scenarios, and changing their bake settings. */
#pragma once

#include "editor/document/edit.h"
#include "model/level/scenarios.h"

/* One that starts as a copy of the scenario `like`, light and all, under a name of its own.
 * Returns its id. */
ScId sc_edit_add_scenario(ScEdit *edit, ScId like);
/* Makes an unfinished scenario override each setting in which `wanted` differs from what it has. */
void sc_scenario_take_settings(ScScenario *scenario, const ScLevel *level,
                               const ScBakeSettings *wanted);
