/* What the pointer does to the stage's actor: puts it down and turns it, or moves a marker. */
#pragma once

#include "editor/play/stage.h"

/* All zero is no drag. */
typedef struct {
    enum {
        SC_STAGE_DRAG_NONE,
        SC_STAGE_DRAG_FACING,
        SC_STAGE_DRAG_MARKER
    } kind;
    ScSide side;
    ScBladeMarker marker;
} ScStageDrag;

/* Stands the actor at `place`, facing the eye. */
ScStageDrag sc_stage_drag_place(ScStage *stage, const ScView *view, vec3s place);
/* Takes hold of the blade marker under `pixel`, if markers show, and pauses. */
ScStageDrag sc_stage_drag_marker(ScStage *stage, const ScView *view, vec2s pixel);
void sc_stage_drag_move(ScStage *stage, ScStageDrag drag, const ScView *view, vec2s pixel);
/* A marker that has moved becomes one undo step. */
void sc_stage_drag_end(ScStage *stage, ScStageDrag *drag);
void sc_stage_drag_cancel(ScStage *stage, ScStageDrag *drag);
