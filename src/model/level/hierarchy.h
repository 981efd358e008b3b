/* Which nodes are in which groups. */
#pragma once

#include "model/level/editing-switches.h"
#include "model/level/level.h"

/* The group that a node is in, or NULL. */
const ScGroup *sc_level_parent_of(const ScLevel *level, const ScRecord *record);
/* Whether the node is in the group, or in one that is. */
bool sc_level_is_inside(const ScLevel *level, const ScRecord *record, ScId group);
/* The keys (ScKey) and those of all that their groups hold, with the chunks of each terrain, in
 * level order and each once. */
GArray *sc_level_with_members(const ScLevel *level, const ScKey *keys, guint count);
/* The keys (ScKey) that are not inside a group among them, in their order. */
GArray *sc_level_without_members(const ScLevel *level, const ScKey *keys, guint count);
/* The terrain of a chunk; any other key as it is. */
ScKey sc_level_node_of(const ScLevel *level, ScKey key);
/* What stands for a node or a chunk while `open_group` (which may be SC_NO_ID) is open: the
 * outermost group round it that is neither that one nor round it, or else the node itself. */
ScKey sc_level_outermost(const ScLevel *level, ScKey key, ScId open_group);
/* The group that really holds what `group` shows: for a linked copy, its original. */
ScId sc_level_original_group(const ScLevel *level, ScId group);
/* The prefab with this id, or NULL. */
const ScGroup *sc_level_prefab(const ScLevel *level, ScId id);
/* All the nodes inside a group or a prefab, in level order. The list owns none. */
GPtrArray *sc_level_members(const ScLevel *level, const ScGroup *group);

/* Takes an unfinished node out of its group and its linked copy, and leaves it where it is. */
void sc_node_detach(ScRecord *record);
/* Whether a node's own switch is on, and not only that of its group or layer. */
bool sc_node_switch_is_own(const ScRecord *record, ScSwitch which);
