/* Finds out by rays which regions can be seen from which. */
#pragma once

#include "editor/visibility/ray-search.h"

/* An ScSighting for each target pair that is seen, in order of the camera's region. `floored` gets
 * the regions that have somewhere to stand. */
GArray *sc_find_sightings(const ScVisibilityQuery *query, ScRegionSet *floored,
                          ScProgress *progress, GError **error);
