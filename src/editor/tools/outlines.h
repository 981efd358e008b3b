/* The edges of brushes, by which cuts and triggers are shown and picked. */
#pragma once

#include "editor/edits/brushes.h"
#include "editor/tools/context.h"

#define SC_SUBTRACT_COLOR ((ScRgba){255, 90, 200, 200})

void sc_mark_convex(ScOverlay *overlay, const ScConvex *convex, ScPen pen);
void sc_mark_brush(ScOverlay *overlay, const ScBrush *brush, ScPen pen);
/* Its edges, and a faint fill in the same colour. */
void sc_mark_trigger(ScOverlay *overlay, const ScView *view, const ScBrush *brush, ScPen pen);
/* A dot of a fixed size on the screen. */
void sc_mark_point(ScOverlay *overlay, const ScView *view, vec3s point, ScRgba color);

/* The cuts and triggers that are selected, and the others if the options say so. */
void sc_mark_cuts(ScToolContext *context, const ScView *view, ScOverlay *overlay);
/* The subtracting brush whose outline or cut is under the pointer, or a selected one anywhere on
 * it, or a trigger unless an object is behind it; or else `scene`, which is what the pointer is on
 * otherwise. */
ScHit sc_tool_cut_hit(ScToolContext *context, ScHit scene);
