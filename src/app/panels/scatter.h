/* The set of pieces that the scatter tool strews, and how it varies them. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_scatter_panel_new(ScWorkspace *workspace);
