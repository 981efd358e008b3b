/* Merges small areas into regions, so that cameras draw few triangles. */
#pragma once

#include "editor/visibility/area-balance.h"

/* Leaves SC_REGION_COUNT areas at most, numbered from the north-west. `rooms` has an entry for each
 * column; different rooms are merged only when there are too many. `sight` is from sc_area_sight(),
 * and is used up. */
void sc_merge_areas(ScFloorPlan *plan, const uint32_t *rooms, bool *sight);
