/* Divides a mesh by a list of edges to split. */
#pragma once

#include "model/records/mesh.h"

/* Splits every triangle that has the edge between two vertices. The new vertex takes the next
 * number, by which later splits may name it. Each word has a vertex in its low 25 bits. The other 7
 * of both, the first's being the higher, are a signed number of steps from the edge's middle. */
typedef struct {
    uint32_t words[2];
} ScSplit;

#define SC_SPLIT_SHARE_STEP (1.0F / (1 << 14))

/* `share` is how far the new vertex is from the first to the second; it is rounded. */
ScSplit sc_split_of(uint32_t first, uint32_t second, float share);
/* `end` is 0 or 1. */
uint32_t sc_split_end(ScSplit split, int end);
float sc_split_share(ScSplit split);
/* The nearest that a split can have. It is above 0 and below 1. */
float sc_split_round_share(float share);

/* A finished mesh, whose first vertices are those of `base`. `splits` holds ScSplit. Messages start
 * with the key. */
ScMesh *sc_mesh_split_edges(const ScMesh *base, GBytes *splits, GError **error);
/* Those of the splits for another mesh whose edges `base` has too, renumbered; NULL for none.
 * `matches` has the vertex of `base` for each of the other's `count`, or G_MAXUINT. */
GBytes *sc_splits_carry(GBytes *splits, const guint *matches, guint count, const ScMesh *base);
