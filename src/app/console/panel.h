/* The Console panel: the platform, its limits, its look and its textures. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_console_panel_new(ScWorkspace *workspace);
