/* Carries a tile's colour layers over to another mesh in the same space. */
#pragma once

#include "editor/edits/blend.h"

/* For each vertex of `to`, the nearest place on a face of `from` that looks about the same way. A
 * vertex with no such face gets the nearest place on any, and is `unpainted`. */
ScBlend *sc_blends_between(const ScMeshData *from, const ScMeshData *to);

/* Interpolates an unfinished tile's paint and light frames by those blends. Baked light is dropped,
 * and so are layers that do not fit `from`. */
void sc_tile_resample(ScTile *tile, const ScMesh *from, const ScMesh *to);
/* Whether there is anything to carry over. */
bool sc_tile_needs_resampling(const ScTile *tile);
