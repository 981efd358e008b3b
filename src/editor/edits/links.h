/* Changes to groups that must leave their linked copies whole. What takes a document applies
 * several edits, and so needs an open transaction. */
#pragma once

#include "editor/document/document.h"

/* The keys (ScKey) that are inside no group among them, with each instance as its original. */
GArray *sc_authored_keys(const ScLevel *level, const ScKey *keys, guint count);

/* Gives the linked copies among these authored keys members of their own. */
bool sc_unlink_copies(ScDocument *document, const GArray *keys, GError **error);
/* Before the groups among these authored keys go, their first other copies become the originals. */
bool sc_replace_originals(ScDocument *document, const GArray *keys, GError **error);
/* Does that, and then has `edit`, which must be empty so far, remove the nodes with their members.
 * The start zone only leaves its group. */
bool sc_remove_nodes(ScDocument *document, ScEdit *edit, const ScKey *keys, guint count,
                     GError **error);

/* Gives the members of each group among `to` the light and paint of those of the group of `source`
 * at the same index of `from`, of which it is a copy. Both hold ScKey. */
bool sc_copy_member_colors(ScDocument *document, const ScLevel *source, const GArray *from,
                           const GArray *to, GError **error);

/* Takes over an edit that links or unlinks groups. An instance of another original starts with that
 * one's colours, so this puts its own back. */
bool sc_apply_keeping_colors(ScDocument *document, ScEdit *edit, GError **error);

/* What is added to a linked copy goes into its original. This selects authored nodes as `group`
 * shows them. */
void sc_select_as_shown_in(ScDocument *document, ScId group, const ScKey *keys, guint count);

/* For an unfinished copy of a node, which is to be added: drops the switches that it inherited. */
void sc_node_keep_own_switches(ScRecord *record);
