/* What is drawn of a level, and how that differs from the last frame.
 *
 * Records never change, so comparing pointers with the last frame's tells exactly what to send:
 * a moved tile its positions, a relit one its colours. */
#pragma once

#include "render/frame.h"

typedef enum {
    SC_STALE_VERTICES = 1 << 0,
    SC_STALE_COLORS = 1 << 1,
    SC_STALE_PLACE = 1 << 2, /* it has no stretch of the buffers yet */
    SC_STALE_INDICES = 1 << 3,
    SC_STALE_ALL = (1 << 4) - 1,
} ScStaleness;

/* One placed mesh's stretch of the buffers. */
typedef struct {
    const ScPlaced *placed;
    const ScMesh *mesh;
    uint32_t first_vertex;
    ScStaleness stale; /* until it is sent */
    bool culled;
    ScRegionSet culled_regions; /* of its triangles, if it is culled by triangle */
    /* Copied from those two, since a pass over every record would mostly wait for memory. */
    ScKey key;
    bool hidden, mirrored;
    bool faint; /* invisible in the game */
    bool has_light_frames;
    bool has_more_runs;
    ScMeshRun first_run;
    ScBounds bounds; /* in the level's space */
    GArray *chunks;  /* of sc_mesh_chunks_new() */
} ScTileSlot;

typedef struct {
    GArray *list; /* ScTileSlot in level order; each holds references to its record and its mesh */
    /* Of the last frame. */
    GPtrArray *meshes;           /* without references, only to compare addresses */
    gconstpointer regions, grid; /* the same */
    guint light_frame;
    ScScenarioBlend scenarios;
    bool hide_paint;
    bool objects_lit;
} ScTileSlots;

ScTileSlots sc_tile_slots_new(void);
void sc_tile_slots_clear(ScTileSlots *slots);
/* Makes the slots those of the frame's level, adds to each what it needs, and returns what any
 * newly needs. */
ScStaleness sc_tile_slots_match(ScTileSlots *slots, const ScFrame *frame);
