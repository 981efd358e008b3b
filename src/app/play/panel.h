/* The Play panel: what F5 starts, and what that writes. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_play_panel_new(ScWorkspace *workspace);
