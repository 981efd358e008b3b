/* Resizing a brush by a face of its box. */
#pragma once

#include "editor/tools/tool.h"

typedef struct {
    const ScBrush *brush; /* NULL for no face */
    int axis;             /* the brush's own */
    bool far;             /* at the axis's positive end */
    vec3s point;          /* under the pointer */
} ScBrushFace;

/* Of a selected brush that can be moved, and that nothing is in front of. */
ScBrushFace sc_brush_face_under_pointer(ScToolContext *context);
void sc_brush_face_draw(const ScBrushFace *face, ScOverlay *overlay);
ScGesture *sc_brush_face_grab(const ScBrushFace *face);
