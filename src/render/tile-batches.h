/* Sorts the triangles of all tiles by how they are drawn, so that each way takes one draw call. */
#pragma once

#include "render/tile-buffers.h"

typedef struct {
    ScId material;
    bool selected;
    bool faint; /* invisible in the game */
    size_t first_index, index_count;
} ScBatch;

/* Replaces the contents of `batches` (ScBatch), and returns the indices (uint32_t). */
GArray *sc_tile_batches_build(const GArray *slots, const ScFrame *frame, GArray *batches);

/* Two indices for each edge of the triangles in `indices`. */
GArray *sc_tile_edges_build(const GArray *indices);
