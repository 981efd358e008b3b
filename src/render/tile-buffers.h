/* The vertices of every tile, brush and object mesh, in level space, in one pair of buffers.
 *
 * Records never change, so comparing pointers with the last frame's tells exactly what to send:
 * a moved tile its positions, a relit one its colours. */
#pragma once

#include "render/frame.h"

/* One placed mesh's stretch of the buffers. */
typedef struct {
    const ScPlaced *placed;
    const ScMesh *mesh;
    uint32_t first_vertex;
    bool culled;
    /* Copied from those two, since a pass over every record would mostly wait for memory. */
    ScKey key;
    bool hidden, mirrored;
    bool faint; /* invisible in the game */
    bool has_light_frames;
    bool has_more_runs;
    ScMeshRun first_run;
} ScTileSlot;

typedef struct ScTileBuffers ScTileBuffers;

ScTileBuffers *sc_tile_buffers_new(void);
void sc_tile_buffers_free(ScTileBuffers *buffers);

/* Brings the buffers up to date. True when indices into them need building again. */
bool sc_tile_buffers_sync(ScTileBuffers *buffers, const ScFrame *frame, ScFrameStats *stats);
/* ScTileSlot, in level order. */
const GArray *sc_tile_buffers_slots(const ScTileBuffers *buffers);
/* Binds the vertex array. */
void sc_tile_buffers_bind(const ScTileBuffers *buffers);
