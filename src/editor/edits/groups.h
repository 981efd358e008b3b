/* The Edit menu's commands for groups and linked copies. Each is at most one undo step. */
#pragma once

#include "editor/document/document.h"

/* The origin is at the middle of the base, in whole `grid_step`s. Teleports that lie wholly in the
 * selection join the group. */
bool sc_group_selection(ScDocument *document, float grid_step, GError **error);
bool sc_ungroup_selection(ScDocument *document, GError **error);
/* Gives each selected linked copy members of its own, with the light and paint that it has. */
bool sc_make_selection_unique(ScDocument *document, GError **error);

/* The first selected group, or with `linked` the first linked copy; NULL for none. */
const ScGroup *sc_selected_group(const ScDocument *document, bool linked);
/* Opens the first selected group, and selects nothing. */
void sc_enter_group(ScDocument *document);
/* Opens the group round the open one instead, and selects the one that was left. */
void sc_leave_group(ScDocument *document);
/* Whether the node is inside the open group, or none is open. */
bool sc_is_in_open_group(const ScDocument *document, ScKey key);
/* Drops the keys (ScKey) that are not, and puts the closed group round each other in its place. */
void sc_keys_to_outermost(const ScDocument *document, GArray *keys);

/* The innermost group that holds all these nodes, of which there is at least one; or SC_NO_ID. */
ScId sc_common_group(const ScLevel *level, const GArray *keys);
