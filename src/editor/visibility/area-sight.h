/* A quick estimate of which areas see which, to choose regions by. Masks need a closer search. */
#pragma once

#include "editor/visibility/area-balance.h"
#include "editor/visibility/ray-search.h"

/* A row for each area, with an entry for each area: whether it is seen. Free it with g_free(). */
bool *sc_area_sight(const ScFloorPlan *plan, const ScVisibilityQuery *query, ScProgress *progress);
