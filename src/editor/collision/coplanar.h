/* Fewer triangles for the same shape, whatever their texture or light. */
#pragma once

#include "editor/threads/progress.h"
#include "model/geometry/space.h"

typedef struct {
    uint32_t points[3]; /* anticlockwise */
    uint32_t tag;
} ScTaggedTriangle;

/* Drops triangles that repeat another or have no area. Then removes the points that lie inside a
 * flat area of one tag, or on a straight edge of all the areas that they bound, so no crack opens.
 * `points` holds vec3s, and `triangles` ScTaggedTriangle. False if it is cancelled. */
bool sc_merge_coplanar(const GArray *points, GArray *triangles, ScProgress *progress,
                       GError **error);
