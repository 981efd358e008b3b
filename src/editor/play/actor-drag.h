/* What the pointer does to the previewed actor: puts it down and turns it, or moves a marker. */
#pragma once

#include "editor/play/actor-preview.h"

/* All zero is no drag. */
typedef struct {
    enum {
        SC_ACTOR_DRAG_NONE,
        SC_ACTOR_DRAG_FACING,
        SC_ACTOR_DRAG_MARKER
    } kind;
    ScSide side;
    ScBladeMarker marker;
} ScActorDrag;

/* Stands the actor at `place`, facing the eye. */
ScActorDrag sc_actor_drag_place(ScActorPreview *actor_preview, const ScView *view, vec3s place);
/* Takes hold of the blade marker under `pixel`, if markers show, and pauses. */
ScActorDrag sc_actor_drag_marker(ScActorPreview *actor_preview, const ScView *view, vec2s pixel);
void sc_actor_drag_move(ScActorPreview *actor_preview, ScActorDrag drag, const ScView *view,
                        vec2s pixel);
/* A marker that has moved becomes one undo step. */
void sc_actor_drag_end(ScActorPreview *actor_preview, ScActorDrag *drag);
void sc_actor_drag_cancel(ScActorPreview *actor_preview, ScActorDrag *drag);
