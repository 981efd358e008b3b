/* The picture of the level, and the mouse and keys over it.
 *
 * It has 1, 2 or 4 "panes", each with a camera. The one that the pointer was last in is current,
 * and the boolean properties "colors-only", "wireframe", "x-ray", "grid", "clipped", "top-view",
 * "front-view" and "side-view" are its own. "paint", "sizes", "height-cut", "reduction" and
 * "collision" are for all. */
#pragma once

#include "app/workspace/workspace.h"
#include "render/frame.h"

#define SC_TYPE_VIEWPORT (sc_viewport_get_type())
G_DECLARE_FINAL_TYPE(ScViewport, sc_viewport, SC, VIEWPORT, AdwBin)

ScViewport *sc_viewport_new(ScWorkspace *workspace);

/* Of the current pane, in framebuffer pixels. */
ScView sc_viewport_view(ScViewport *viewport);
/* Where the current pane is in the widget. */
GdkRectangle sc_viewport_pane_rectangle(ScViewport *viewport);
/* How many times it has drawn. */
guint sc_viewport_frames_drawn(const ScViewport *viewport);

/* Framing is for all panes, and looking for the first. */
void sc_viewport_frame_box(ScViewport *viewport, ScBounds bounds);
void sc_viewport_frame_all(ScViewport *viewport);
/* Everything, if nothing with a place is selected. */
void sc_viewport_frame_selection(ScViewport *viewport);
void sc_viewport_look(ScViewport *viewport, vec3s eye, vec3s target);
void sc_viewport_look_from_start(ScViewport *viewport);
/* Up by this many grid steps. A cut that is off is only switched on. */
void sc_viewport_move_cut(ScViewport *viewport, int steps);

/* Starts walk mode at the player start or at the pointer, or ends it. */
void sc_viewport_toggle_walk(ScViewport *viewport, bool from_pointer);
/* Ends walk mode or the placing of the actor. False if there was neither. */
bool sc_viewport_stop_playing(ScViewport *viewport);

/* The surface or the working plane under the pointer. False while the pointer is elsewhere. */
bool sc_viewport_pointed_place(ScViewport *viewport, vec3s *place);
/* The same in the middle of the current pane. */
bool sc_viewport_middle_place(ScViewport *viewport, vec3s *place);
