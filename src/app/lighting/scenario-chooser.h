/* Drop-downs of a level's scenarios, in the order of sc_level_scenario_ids(). */
#pragma once

#include "app/workspace/workspace.h"

typedef enum {
    SC_CHOOSE_SHOWN,
    SC_CHOOSE_BLEND_TARGET,
} ScScenarioRole;

/* Chooses one of the two scenarios that the window shows. */
GtkWidget *sc_scenario_chooser_new(ScWorkspace *workspace, ScScenarioRole role);

/* For any other drop-down that takes texts. */
void sc_drop_down_show_scenarios(GtkDropDown *drop_down, const ScLevel *level, ScId selected);
ScId sc_drop_down_scenario(GtkDropDown *drop_down, const ScLevel *level);
