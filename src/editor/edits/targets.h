/* Sets the links of objects and triggers, and keeps them through other edits. See
 * model/game/links.h; edits/links.h is about linked copies. */
#pragma once

#include "editor/document/document.h"
#include "model/game/links.h"

/* Makes the link `key` of each object or trigger among `sources` lead to `target`, which gets a
 * target name if it has none. With `add` it leads there as well as where it did, so the target
 * takes the name of the others. One undo step. */
bool sc_link_nodes(ScDocument *document, const ScKey *sources, guint count, const char *key,
                   ScKey target, bool add, GError **error);

/* NULL removes the key, so that the class's default holds. Links follow a new target name. */
void sc_edit_set_property(ScEdit *edit, const ScRecord *node, const char *key, const char *value);
void sc_edit_clear_link(ScEdit *edit, const ScRecord *node, const char *key);

/* For nodes (ScKey) that the edit adds as copies, into the group `destination`. Target names that
 * the level has already are replaced, and the links among the copies follow. */
void sc_edit_separate_links(ScEdit *edit, const GArray *keys, ScId destination);

/* For the unfinished `copy` of an instance, which is to be a plain node since the linked copies
 * `groups` (a set of ids) are unlinked. Its name and links get the paths that led into those. */
void sc_flatten_links(const ScLevel *level, const ScLinkIndex *index, GHashTable *groups,
                      const ScRecord *instance, ScRecord *copy);
/* The other way round, for an edit that makes `group` a linked copy of what it holds now. */
void sc_edit_lead_links_into(ScEdit *edit, const ScGroup *group);
