/* One row of the Layers panel: whether it is current, its name, and its switches. */
#pragma once

#include "app/workspace/workspace.h"

#define SC_TYPE_LAYER_ROW (sc_layer_row_get_type())
G_DECLARE_FINAL_TYPE(ScLayerRow, sc_layer_row, SC, LAYER_ROW, GtkBox)

GtkWidget *sc_layer_row_new(ScWorkspace *workspace);
/* SC_NO_ID gives the row that stands for no layer. */
void sc_layer_row_bind(ScLayerRow *row, ScId layer);
