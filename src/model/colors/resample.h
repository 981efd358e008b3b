/* Carries a tile's colour layers over to another mesh in the same space. */
#pragma once

#include "model/colors/blend.h"

/* For each vertex of `to`, the nearest place on a face of `from` that looks about the same way. A
 * vertex with no such face gets the nearest place on any, and is `unpainted`. */
ScBlend *sc_blends_between(const ScMeshData *from, const ScMeshData *to);

/* Interpolates an unfinished tile's layers by those blends. */
void sc_tile_resample(ScTile *tile, const ScMesh *from, const ScMesh *to);

/* Makes the divided mesh of a tile or brush that nothing shares yet, from `base`, and resamples its
 * layers if they are for other vertices: those of `old`, the mesh that it had. With NULL for `old`
 * they are left alone. Splits that were made for another base are dropped. */
bool sc_tile_fit(ScTile *tile, const ScMesh *base, const ScMesh *old, GError **error);
