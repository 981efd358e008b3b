/* The paint tool's options, the level's palette to choose from, and hiding and clearing paint. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_paint_panel_new(ScWorkspace *workspace);
