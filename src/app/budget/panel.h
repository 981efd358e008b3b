/* The Budget panel: whether the level fits its console, and Fit to Budget. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_budget_panel_new(ScWorkspace *workspace);
