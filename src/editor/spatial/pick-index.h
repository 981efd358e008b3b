/* The box of every tile, brush and object in one array, which a pick can pass over without waiting
 * for each record to come from memory.
 *
 * Records never change, so comparing pointers tells which entries an edit has made stale. */
#pragma once

#include "model/level/level.h"

typedef struct {
    vec3s centre, half_size; /* in the level's space */
    const ScPlaced *placed;
    const ScMesh *mesh; /* NULL for a marker */
    GArray *chunks;     /* of sc_mesh_chunks_new(); NULL until a ray has met the mesh */
    ScKey key;
    ScId mesh_id;
} ScPickEntry;

typedef struct ScPickIndex ScPickIndex;

ScPickIndex *sc_pick_index_new(void);
void sc_pick_index_free(ScPickIndex *index);
/* Returns the level's entries (ScPickEntry) in level order. They last until the next update. */
GArray *sc_pick_index_update(ScPickIndex *index, const ScLevel *level);
