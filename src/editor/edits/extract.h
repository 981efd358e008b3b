/* Copies nodes into a level of their own. */
#pragma once

#include "model/level/level.h"

/* A level with these nodes (ScKey, sorted, with all members of their groups) and what they refer
 * to. A node whose group is not among them is in none. Linked copies stay linked if all their
 * originals are there too, and otherwise become plain groups. */
ScLevel *sc_level_extract(const ScLevel *level, const GArray *keys);

/* A copy of such a level for merging into the group `destination` of `level`. The groups that had
 * to be unlinked are linked copies again where either level has their original. */
ScLevel *sc_level_relink(const ScLevel *extracted, const ScLevel *level, ScId destination);
