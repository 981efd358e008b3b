/* Which rows the outliner has, and which of its groups are expanded.
 *
 * Signals:
 *   "toggled"  a group was expanded or collapsed, so the rows have to be listed again
 *   "listed"   they have been */
#pragma once

#include "model/level/level.h"

#include <glib-object.h>

#define SC_TYPE_OUTLINER_TREE (sc_outliner_tree_get_type())
G_DECLARE_FINAL_TYPE(ScOutlinerTree, sc_outliner_tree, SC, OUTLINER_TREE, GObject)

ScOutlinerTree *sc_outliner_tree_new(void);
/* Collapses every group, for another level. */
void sc_outliner_tree_reset(ScOutlinerTree *tree);

/* The keys (ScKey) of the rows, with an expanded group's members after it. They are the records of
 * `kinds` that match `search`, the groups round those, and the members of a group that matches. */
GArray *sc_outliner_tree_list(ScOutlinerTree *tree, const ScLevel *level, ScKinds kinds,
                              const char *search);

/* These two are as last listed. */
bool sc_outliner_tree_has_frozen_light(const ScOutlinerTree *tree, ScId group);
bool sc_outliner_tree_is_expanded(const ScOutlinerTree *tree, ScId group);
void sc_outliner_tree_set_expanded(ScOutlinerTree *tree, ScId group, bool expanded);
/* Expands the groups round a node. */
void sc_outliner_tree_expand_to(ScOutlinerTree *tree, const ScLevel *level, ScKey key);
