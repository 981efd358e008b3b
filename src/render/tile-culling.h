/* Finds the triangles of a batch that may be in view. They keep their order, so the picture is the
 * same even where faces blend or lie in one plane. */
#pragma once

#include "model/display/frustum.h"
#include "render/tile-batches.h"

/* Triangles that follow each other in the index buffer. */
typedef struct {
    size_t first, count;
} ScTriangleRange;

/* Appends to `ranges` (ScTriangleRange), and returns the bounds of what is in view. */
ScBounds sc_tile_batch_cull(const ScBatch *batch, const GArray *spans, const GArray *slots,
                            const ScFrustum *frustum, GArray *ranges);
