/* The Visibility panel: the preview, the matrix, what each region costs, and pop-in. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_visibility_panel_new(ScWorkspace *workspace);
