/* A searchable tree of what the level holds. */
#pragma once

#include "app/workspace/workspace.h"

GtkWidget *sc_outliner_panel_new(ScWorkspace *workspace);
/* Starts renaming the first selected row. */
void sc_outliner_rename(GtkWidget *outliner);
