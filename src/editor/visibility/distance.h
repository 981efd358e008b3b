/* Masks that go by distance alone. */
#pragma once

#include "model/game/culling.h"

/* For each used region, those with a cell or a thing within `distance` of any of its cells, seen
 * from above. 0 for the unused ones. */
void sc_distance_masks(const ScLevel *level, float distance, ScRegionSet masks[SC_REGION_COUNT]);
