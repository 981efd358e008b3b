/* What the mouse does now, the work under way, and the size of the level. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_status_line_new(ScWorkspace *workspace);
