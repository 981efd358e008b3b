/* From nodes as they are authored to nodes as they stand in the level.
 *
 * A file has each node relative to its group, and a linked copy as one record. In a level, every
 * node is in the level's space, has the switches of its groups and layers, and keeps what was
 * authored in `local`; and a linked copy has an *instance* of each of its original's members. So
 * nothing that reads or edits a level need know about groups. */
#pragma once

#include "model/level/level.h"

/* Records that were swapped out of a level. */
typedef struct {
    GArray *keys;       /* ScKey */
    GPtrArray *records; /* what was under each; NULL for nothing */
} ScReplaced;

/* For a level whose nodes are as a file has them. Refuses loops, and linked copies that would take
 * it past its limits. Messages start with a path. */
bool sc_level_evaluate(ScLevel *level, GError **error);

/* For a level into which an edit has just swapped new records, which nothing shares yet. What the
 * edit did to an instance is done to its original, and all that depends on a change follows it.
 * Whatever that replaces is added to `replaced`, also on failure, and a key may come twice. */
bool sc_level_reevaluate(ScLevel *level, const ScReplaced *edited, ScReplaced *replaced,
                         GError **error);

/* An unfinished copy of a node that is no instance, as a file has it. */
ScRecord *sc_node_authored(const ScRecord *record);
