/* Keeps what a tile has for each vertex in step with its mesh. */
#pragma once

#include "model/records/tile.h"

/* Makes the divided mesh of a tile or brush that nothing shares yet, from `base`, and resamples its
 * layers if they are for other vertices: those of `old`, the mesh that it had. With NULL for `old`
 * they are left alone. Splits that were made for another base are dropped, but for those on the
 * edges that a cut leaves a brush. */
bool sc_tile_fit(ScTile *tile, const ScMesh *base, const ScMesh *old, GError **error);
