/* Dragging the outliner's rows into and out of groups. */
#pragma once

#include "app/panels/outliner-tree.h"
#include "app/workspace/workspace.h"

/* `view` is a list of ScOutlinerRow, and must not outlive `tree`. */
void sc_outliner_drag_install(GtkWidget *view, ScWorkspace *workspace, ScOutlinerTree *tree);
