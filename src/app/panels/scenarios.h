/* The level's scenarios: which is shown, a blend to another, and what the shown one changes. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_scenarios_panel_new(ScWorkspace *workspace);
