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
ScBoxSide sc_box_side_under_pointer(ScToolContext *context);
void sc_box_side_draw(const ScBoxSide *face, ScOverlay *overlay);
ScGesture *sc_box_side_grab(const ScBoxSide *face);
