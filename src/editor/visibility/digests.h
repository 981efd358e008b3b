/* Digests of what visibility is worked out from. Files hold them, so the same level must give the
 * same text in every version. */
#pragma once

#include "model/level/level.h"

/* Of the grid, the exported geometry, objects, where the player arrives, fog, and `draw_distance`.
 * Names, ids, groups, colours and lights are no part of it. */
char *sc_visibility_geometry_digest(const ScLevel *level, float draw_distance);
/* Of which region each place is in. Growing the grid does not change it. */
char *sc_visibility_cells_digest(const ScLevel *level);
