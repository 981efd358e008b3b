/* Constrained Delaunay triangulation in a plane: of all the ways to join some points that keep some
 * edges, the one with the least thin triangles. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Whole numbers, so that which side of a line a point is on is exact. */
typedef struct {
    int32_t x, y; /* from 0 to SC_MAX_GRID_POINT */
} ScGridPoint;

#define SC_MAX_GRID_POINT (1 << 28)

/* Three indices (uint32_t) into `points` for each triangle, anticlockwise. `edges` holds two for
 * each edge to keep; one that crosses an earlier one is left out. Of equal points the first is
 * used. The triangles cover what the edges enclose, and may cover more of the points' hull. */
GArray *sc_delaunay(const ScGridPoint *points, guint count, const uint32_t *edges,
                    guint edge_count);
