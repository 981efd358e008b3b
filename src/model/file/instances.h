/* The light and paint of linked copies, which the file keeps in each copy's `instances`. */
#pragma once

#include "model/level/level.h"

/* The id of each linked copy that has any to its list of ScInstanceColors. */
GHashTable *sc_instance_colors_gather(const ScLevel *level);
/* Moves them from the groups of a level that has just been evaluated to its instances. Messages
 * start with a path. */
bool sc_instance_colors_spread(ScLevel *level, GError **error);
