/* Colours the floor by the most triangles that a player has in view from there. */
#pragma once

#include "app/workspace/workspace.h"
#include "editor/budget/budget.h"
#include "model/display/overlay.h"

/* "heat-map", which switches it. Make it once for a window. */
GAction *sc_heat_map_action_new(ScWorkspace *workspace);
/* Does nothing while it is off. `budget` may be NULL. */
void sc_heat_map_draw(const ScWorkspace *workspace, const ScBudget *budget, ScOverlay *overlay);
/* For a GtkDrawingArea: the colours from no triangles to twice the limit. */
void sc_heat_map_draw_legend(GtkDrawingArea *area, cairo_t *cairo, int width, int height,
                             gpointer data);
