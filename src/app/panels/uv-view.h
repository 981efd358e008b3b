/* The outline of the first selected face over its texture. A drag moves it, or picks a tile. */
#pragma once

#include "app/workspace/workspace.h"

#define SC_TYPE_UV_VIEW (sc_uv_view_get_type())
G_DECLARE_FINAL_TYPE(ScUvView, sc_uv_view, SC, UV_VIEW, GtkWidget)

void sc_uv_view_set_workspace(ScUvView *view, ScWorkspace *workspace);
/* The side of an atlas's tiles in pixels; 0 to move the face instead. */
void sc_uv_view_set_tile_size(ScUvView *view, float side);
