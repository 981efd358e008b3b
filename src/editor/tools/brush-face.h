/* Resizing a brush by a face of its box. */
#pragma once

#include "editor/tools/tool.h"

typedef struct {
    const ScBrush *brush; /* NULL for no face */
    int axis;             /* the brush's own */
    bool far;             /* at the axis's positive end */
    vec3s point;          /* under the pointer */
} ScBoxSide;

/* Of a selected brush that can be moved, and that nothing is in front of. */
ScBoxSide sc_box_side_under_pointer(ScToolContext *context, bool only_cuts);
/* The side that looks that way, if there is one. */
ScBoxSide sc_box_side_facing(const ScBrush *brush, vec3s outward, vec3s point);
/* How far a point is from the side's plane. */
float sc_box_side_depth(const ScBoxSide *face, vec3s point);
void sc_box_side_draw(const ScBoxSide *face, ScOverlay *overlay);
/* Other selected brushes follow if they have a side in that plane, or are the other side of that
 * wall. */
ScGesture *sc_box_side_grab(const ScToolContext *context, const ScBoxSide *face);
