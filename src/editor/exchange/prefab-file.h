/* Prefab files: levels that hold one group and what it needs, and name no other file. */
#pragma once

#include "model/level/level.h"

/* Such a level of a placed group, which it moves to the origin and calls `name`. */
ScLevel *sc_prefab_file_new(const ScLevel *level, const ScGroup *group, const char *name,
                            GError **error);
/* Reads any level that holds one group and no other nodes, bar a start zone and directional lights.
 * The group is called after the file, and sources are dropped unread. Messages start with `path`.
 */
ScLevel *sc_prefab_file_open(const char *path, GError **error);
