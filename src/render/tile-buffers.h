/* The vertices of every tile, brush and object mesh, in level space, in one pair of buffers. */
#pragma once

#include "render/tile-slots.h"

typedef struct ScTileBuffers ScTileBuffers;

ScTileBuffers *sc_tile_buffers_new(void);
void sc_tile_buffers_free(ScTileBuffers *buffers);

/* Brings the buffers up to date. True when indices into them need building again. */
bool sc_tile_buffers_sync(ScTileBuffers *buffers, const ScFrame *frame, ScFrameStats *stats);
/* The same for a level alone, in the colours of the last frame. Without `sends` it only finds what
 * differs. */
bool sc_tile_buffers_prepare(ScTileBuffers *buffers, const ScLevel *level, bool sends);
/* ScTileSlot, in level order. */
const GArray *sc_tile_buffers_slots(const ScTileBuffers *buffers);
/* Binds the vertex array. */
void sc_tile_buffers_bind(const ScTileBuffers *buffers);
