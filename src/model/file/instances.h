/* The light and paint of linked copies, which the file keeps in each copy's `instances`. */
#pragma once

#include "model/level/level.h"

/* The id of each linked copy that has any to its list of ScInstanceColors. */
GHashTable *sc_instance_colors_gather(const ScLevel *level);
/* Moves them from the groups of a level that has just been evaluated to its instances. Messages
 * start with a path. */
bool sc_instance_colors_spread(ScLevel *level, GError **error);

/* sc_level_put() for a record of a file, less the checks that must wait until all is read: a group
 * may refer to a later one, and a brush's vertices depend on its group's scale and its neighbours.
 * Edges are not split yet either. */
bool sc_level_put_saved(ScLevel *level, ScRecord *record, GError **error);
