/* Prefabs: groups that are in the palette and not in the level. What is placed is a linked copy. */
#pragma once

#include "editor/document/document.h"

/* Whether a group is selected, and the first is no placement of a prefab already. */
bool sc_can_make_prefab_of_selection(const ScDocument *document);
/* Moves the first selected group's members into a new prefab, and makes it and its linked copies
 * placements of that, in one undo step. Returns the prefab's id, or SC_NO_ID on failure. */
ScId sc_make_prefab_of_selection(ScDocument *document, GError **error);
/* Adds the prefab of a file (see editor/exchange/prefab-file.h), unless the level has its equal.
 * Needs an open transaction. Returns as above. */
ScId sc_add_prefab(ScDocument *document, const ScLevel *file, GError **error);
bool sc_has_prefab_named(const ScLevel *level, const char *name, ScId except);
/* Adds a number to a name that another prefab has. Its placements keep theirs. */
void sc_edit_rename_prefab(ScEdit *edit, const ScGroup *prefab, const char *name);
/* One undo step. Its placements stay, linked to the first of them. */
bool sc_remove_prefab(ScDocument *document, const ScGroup *prefab, GError **error);

/* Adds a placement for each of `transforms` (ScTransform), but for those that are there already. */
void sc_edit_place_prefab(ScEdit *edit, const ScGroup *prefab, const GArray *transforms);
/* How far a placement is turned from its prefab: in degrees, anticlockwise from above. */
float sc_placement_yaw(const ScGroup *placement, const ScGroup *prefab);

/* The box round a prefab's tiles, brushes and objects, or if it has none round its other members.
 * `members` are as sc_level_members() gives them. */
ScBounds sc_prefab_bounds(const ScLevel *level, const GPtrArray *members);
/* Where a group has to be as a prefab: unturned at the origin, or if it holds just one piece, so
 * that this piece is. A torch and its light then hang on walls as the torch does. */
ScTransform sc_prefab_rest_transform(const ScLevel *level, const ScGroup *group);
