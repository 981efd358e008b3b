/* The undo steps, oldest first. Choosing one undoes or redoes up to it. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_history_panel_new(ScWorkspace *workspace);
