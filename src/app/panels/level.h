/* The settings of the level as a whole. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_level_panel_new(ScWorkspace *workspace);
