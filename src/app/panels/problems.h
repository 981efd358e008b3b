/* The level's problems, the worst first. A row shows its cause, and its button fixes it. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_problems_panel_new(ScWorkspace *workspace);
