/* One row of the outliner: an expander, an icon, a title to rename, and lock and hide switches. */
#pragma once

#include "app/panels/outliner-tree.h"
#include "app/workspace/workspace.h"

#define SC_TYPE_OUTLINER_ROW (sc_outliner_row_get_type())
G_DECLARE_FINAL_TYPE(ScOutlinerRow, sc_outliner_row, SC, OUTLINER_ROW, GtkWidget)

ScOutlinerRow *sc_outliner_row_new(ScWorkspace *workspace, ScOutlinerTree *tree);
void sc_outliner_row_bind(ScOutlinerRow *row, ScKey key);
/* The row at a place in its list view, or NULL. */
ScOutlinerRow *sc_outliner_row_at(GtkWidget *view, double x, double y);
ScKey sc_outliner_row_key(const ScOutlinerRow *row);
void sc_outliner_row_rename(ScOutlinerRow *row);
