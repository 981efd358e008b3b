/* The PlayStation has no depth buffer, and draws triangles in the order of their farthest corners.
 * That alone would put parts of a floor over the road that lies on it. */
#pragma once

#include "model/geometry/facet.h"

/* For each triangle, how much farther away it must count, in cells, to be drawn before all that
 * lies flat on it, from any place. Each layer adds at least `step`. To be freed. */
float *sc_sort_biases(const ScFacet *facets, guint count, float step);
