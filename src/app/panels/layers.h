/* The level's layers. The buttons below the list act on the current one. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_layers_panel_new(ScWorkspace *workspace);
