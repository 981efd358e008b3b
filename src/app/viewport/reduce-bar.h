/* Previews a reduced export over the viewport, with sliders for the errors. It works while it
 * is visible, and emits "changed" (no arguments) when there is another level to draw. */
#pragma once

#include "app/workspace/workspace.h"
#include "editor/exchange/export/exporter.h"

#define SC_TYPE_REDUCE_BAR (sc_reduce_bar_get_type())
G_DECLARE_FINAL_TYPE(ScReduceBar, sc_reduce_bar, SC, REDUCE_BAR, GtkBox)

ScReduceBar *sc_reduce_bar_new(ScWorkspace *workspace);
/* NULL while it is hidden, and from an edit until it has caught up. */
const ScLevel *sc_reduce_bar_level(const ScReduceBar *bar);
/* Puts in what the workspace's bar previews, if it is visible. */
void sc_reduce_bar_fill_options(const ScWorkspace *workspace, ScExportOptions *options);
