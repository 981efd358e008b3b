/* Sorts the triangles of all tiles by how they are drawn, so that each way takes one draw call. */
#pragma once

#include "render/tile-buffers.h"

typedef struct {
    ScId material;
    bool selected;
    bool faint; /* invisible in the game */
    size_t first_index, index_count;
    guint first_span, span_count;
} ScBatch;

/* The triangles that one part of a slot's mesh adds to a batch. */
typedef struct {
    guint slot;
    guint first_triangle, triangle_count; /* in the mesh */
} ScSpan;

/* Replaces the contents of `batches` (ScBatch) and `spans` (ScSpan), and returns the indices
 * (uint32_t). */
GArray *sc_tile_batches_build(const GArray *slots, const ScFrame *frame, GArray *batches,
                              GArray *spans);

/* Two indices for each edge of the triangles in `indices`. */
GArray *sc_tile_edges_build(const GArray *indices);
/* The same, but an edge that two triangles share has no length, which leaves the faces' borders. */
GArray *sc_tile_borders_build(const GArray *indices);
