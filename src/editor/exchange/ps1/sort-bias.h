/* The PlayStation has no depth buffer, and draws triangles in the order of their mean depths. That
 * alone puts parts of a floor over the road on it, and of a ceiling over its beams. */
#pragma once

#include "editor/threads/progress.h"
#include "model/geometry/facet.h"

typedef struct {
    ScFacet facet;
    bool double_sided;
} ScSortedTriangle;

/* For each triangle, by how many steps of `step` cells it should count as farther away, so that the
 * fewest pixels come out wrong for a player on any of the floors. To be freed. */
int8_t *sc_sort_biases(const ScSortedTriangle *triangles, guint count, float step,
                       ScProgress *progress, GError **error);
