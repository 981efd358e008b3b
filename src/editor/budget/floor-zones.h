/* Which zone's fog a player on each floor has, at the worst. */
#pragma once

#include "editor/visibility/floor-fog.h"
#include "editor/visibility/floor-grid.h"

/* For each floor sample, of the zones that a player can bring there without passing another's
 * trigger, the one that sees furthest. Volumes are left out. Free the array with g_free(). */
const ScZone **sc_floor_zones(const ScLevel *level, const ScFloorGrid *floor_grid);
