/* Carries a tile's colour layers over to another mesh that fills the same space. */
#pragma once

#include "editor/edits/blend.h"

/* Each vertex of `to` takes the paint and light frames of the nearest vertex of `from`. Baked light
 * is dropped, and so are layers that do not fit `from`. */
void sc_tile_resample(ScTile *tile, const ScMesh *from, const ScMesh *to);
/* Whether there is anything to carry over. */
bool sc_tile_needs_resampling(const ScTile *tile);

/* For each vertex of `to`, its place on the triangles of `from`, which has the same surface. */
ScBlend *sc_blends_between(const ScMeshData *from, const ScMeshData *to);
/* The same where the surface may have changed: a vertex goes further, by about two edges, to find a
 * face that looks its own way. */
ScBlend *sc_blends_by_facing(const ScMeshData *from, const ScMeshData *to);
