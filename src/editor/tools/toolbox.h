/* The tools of one document, one of them in hand. They take plain input and give overlay data, so
 * tests drive them without a window. A gesture is one transaction, and Escape rolls it back.
 *
 * Signals:
 *   "changed"               the overlay or the hint is different
 *   "options-changed"       the tool in hand or its options are different
 *   "notice" (const char *) something could not be done, and why */
#pragma once

#include "editor/tools/tool.h"

/* Every tool, in the order of the tool strip. Ends with NULL. */
extern const ScToolType *const sc_tools[];

#define SC_TYPE_TOOLBOX (sc_toolbox_get_type())
G_DECLARE_FINAL_TYPE(ScToolbox, sc_toolbox, SC, TOOLBOX, GObject)

ScToolbox *sc_toolbox_new(ScDocument *document);

const ScToolType *sc_toolbox_tool(const ScToolbox *toolbox);
bool sc_toolbox_tool_is(const ScToolbox *toolbox, const char *id);
void sc_toolbox_set_tool(ScToolbox *toolbox, const char *id);
/* The next click sets this link of the selected objects and triggers, and the tool in hand then
 * goes on. NULL ends it, as do Escape, another tool and another selection. */
void sc_toolbox_pick_link(ScToolbox *toolbox, const char *key);
/* That key, or NULL. "changed" tells when it is different. */
const char *sc_toolbox_picked_link(const ScToolbox *toolbox);
ScToolOptions sc_toolbox_options(const ScToolbox *toolbox);
void sc_toolbox_set_options(ScToolbox *toolbox, const ScToolOptions *options);

/* The primary button. `clicks` is 2 for the second press of a double click. */
void sc_toolbox_press(ScToolbox *toolbox, const ScPointer *pointer, int clicks);
/* With or without the button; also sent when the view or a modifier changes. */
void sc_toolbox_move(ScToolbox *toolbox, const ScPointer *pointer);
void sc_toolbox_release(ScToolbox *toolbox, const ScPointer *pointer);
void sc_toolbox_leave(ScToolbox *toolbox);
void sc_toolbox_key(ScToolbox *toolbox, ScToolKey key, const ScView *view);
/* A character of a size, or a backspace, during a drag. False if the drag has no use for it. */
bool sc_toolbox_type(ScToolbox *toolbox, gunichar character);
/* Rolls back the gesture in progress, if there is one. */
void sc_toolbox_cancel(ScToolbox *toolbox);
bool sc_toolbox_is_dragging(const ScToolbox *toolbox);

/* The box round the selection. It is kept until that changes, so asking spares the next frame. */
ScBounds sc_toolbox_selection_bounds(ScToolbox *toolbox);
/* Adds the marks of objects, lights and zones, and the tool's gizmos and previews. */
void sc_toolbox_draw(ScToolbox *toolbox, const ScView *view, ScOverlay *overlay);
/* One translated line on what the button and modifiers do now, or the measures of a drag. */
char *sc_toolbox_hint(const ScToolbox *toolbox);
