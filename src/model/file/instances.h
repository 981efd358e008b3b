/* The light and paint of linked copies and terrains, which the file keeps in each copy's
 * `instances` and each terrain's `chunks`. */
#pragma once

#include "model/level/level.h"

/* The id of each group or terrain, as `kind` says, that has any to its list of ScInstanceColors. */
GHashTable *sc_instance_colors_gather(const ScLevel *level, ScKind kind);
/* The field of a group or a terrain for that list. */
GPtrArray **sc_instance_colors_list(ScRecord *holder);
/* Moves them to the instances and chunks of a level that has just been evaluated. Messages start
 * with a path. */
bool sc_instance_colors_spread(ScLevel *level, GError **error);

/* sc_level_put() for a record of a file, less the checks that must wait until all is read: a group
 * may refer to a later one, and a brush's vertices depend on its group's scale and its neighbours.
 * Edges are not split yet either. */
bool sc_level_put_saved(ScLevel *level, ScRecord *record, GError **error);
