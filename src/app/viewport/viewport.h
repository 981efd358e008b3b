/* The picture of the level, and the mouse and keys over it.
 *
 * Its boolean properties "colors-only", "wireframe", "grid", "paint" and "clipped" say how it
 * draws. */
#pragma once

#include "app/workspace/workspace.h"
#include "render/frame.h"

#define SC_TYPE_VIEWPORT (sc_viewport_get_type())
G_DECLARE_FINAL_TYPE(ScViewport, sc_viewport, SC, VIEWPORT, AdwBin)

ScViewport *sc_viewport_new(ScWorkspace *workspace);

/* In framebuffer pixels. */
ScView sc_viewport_view(ScViewport *viewport);
/* How many times it has drawn. */
guint sc_viewport_frames_drawn(const ScViewport *viewport);

void sc_viewport_frame_box(ScViewport *viewport, ScBounds bounds);
void sc_viewport_frame_all(ScViewport *viewport);
/* Everything, if nothing with a place is selected. */
void sc_viewport_frame_selection(ScViewport *viewport);
void sc_viewport_look(ScViewport *viewport, vec3s eye, vec3s target);
void sc_viewport_look_from_start(ScViewport *viewport);
/* To the top view, or back to the angle before it. */
void sc_viewport_toggle_top(ScViewport *viewport);

/* Starts walk mode at the player start or at the pointer, or ends it. */
void sc_viewport_toggle_walk(ScViewport *viewport, bool from_pointer);
/* Ends walk mode or the placing of the actor. False if there was neither. */
bool sc_viewport_stop_playing(ScViewport *viewport);

/* The surface or the working height under the pointer. False while the pointer is elsewhere. */
bool sc_viewport_pointed_place(ScViewport *viewport, vec3s *place);
