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
} ScMover;

void sc_mover_start(ScMover *mover, ScToolContext *context, const char *name);
/* `motion` counts from the start, and not from the last step. */
void sc_mover_set(ScMover *mover, ScToolContext *context, ScMotion motion);
/* The outline of a selection that is too large to follow. */
void sc_mover_draw(const ScMover *mover, ScOverlay *overlay);

void sc_mover_release(ScGesture *gesture, ScToolContext *context);
char *sc_mover_shift_hint(const ScGesture *gesture, ScToolContext *context);
void sc_mover_clear(ScGesture *gesture);
