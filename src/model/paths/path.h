/* Where a path runs, and the pieces and the ribbon that it lays. */
#pragma once

#include "model/geometry/curve.h"
#include "model/level/level.h"

/* The group whose points `record` shows: itself, or its original. NULL if it is no path. */
const ScGroup *sc_level_path_of(const ScLevel *level, const ScRecord *record);
/* The points (vec3s) of a path or a linked copy of one, in the level's space. */
GArray *sc_path_points(const ScLevel *level, const ScGroup *group);
/* Its curve, in the level's space too. */
GArray *sc_path_curve(const ScLevel *level, const ScGroup *group);
/* Places (vec3s) along it in the level's space, about its vertex spacing apart if it is smooth. A
 * closed path does not repeat its first. */
GArray *sc_path_waypoints(const ScLevel *level, const ScGroup *group);

/* Where (ScTransform) the pieces of a path go, in the level's space. Like the next, it fails for
 * too many, with a message that starts with a key. */
GArray *sc_path_pieces(const ScLevel *level, const ScGroup *group, GError **error);
/* The finished meshes of its ribbon, in the group's space: lengths that regions can hide. */
GPtrArray *sc_path_ribbon(const ScLevel *level, const ScGroup *group, GError **error);
