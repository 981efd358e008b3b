/* Divides a mesh by a list of edges to halve. */
#pragma once

#include "model/records/mesh.h"

/* Halves every triangle that has the edge between these two vertices. The vertex in the middle
 * takes the next number, by which later splits may name it. */
typedef struct {
    uint32_t ends[2];
} ScSplit;

/* A finished mesh, whose first vertices are those of `base`. `splits` holds ScSplit. Messages start
 * with the key. */
ScMesh *sc_mesh_split_edges(const ScMesh *base, GBytes *splits, GError **error);
/* Those of the splits for another mesh whose edges `base` has too, renumbered; NULL for none.
 * `matches` has the vertex of `base` for each of the other's `count`, or G_MAXUINT. */
GBytes *sc_splits_carry(GBytes *splits, const guint *matches, guint count, const ScMesh *base);
