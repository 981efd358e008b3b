/* The part of a gesture that moves, turns or scales the selection. */
#pragma once

#include "editor/edits/motion.h"
#include "editor/tools/tool.h"

/* The first member of such a gesture's struct, so that its type can use the functions below. */
typedef struct {
    ScGesture gesture;
    const char *name;         /* of the undo step */
    GArray *keys;             /* ScKey; NULL until started */
    GArray *zone_ends;        /* ScZoneEnd: those that go with the keys */
    ScSelectionExtent extent; /* before the gesture */
    ScMotion motion;
    bool live; /* the level follows each step; if not, only an outline does */
} ScTransformDrag;

void sc_transform_drag_start(ScTransformDrag *transform_drag, ScToolContext *context,
                             const char *name);
/* `motion` counts from the start, and not from the last step. */
void sc_transform_drag_set(ScTransformDrag *transform_drag, ScToolContext *context,
                           ScMotion motion);
/* Snapped, or as far as is typed. */
void sc_transform_drag_shift(ScTransformDrag *transform_drag, ScToolContext *context, vec3s offset);
/* The outline of a selection that is too large to follow. */
void sc_transform_drag_draw(const ScTransformDrag *transform_drag, ScOverlay *overlay);

void sc_transform_drag_release(ScGesture *gesture, ScToolContext *context);
char *sc_transform_drag_shift_hint(const ScGesture *gesture, ScToolContext *context);
void sc_transform_drag_clear(ScGesture *gesture);
