/* Carries a tile's colour layers over to another mesh that fills the same space. */
#pragma once

#include "model/records/mesh.h"
#include "model/records/tile.h"

/* Each vertex of `to` takes the paint and light frames of the nearest vertex of `from`. Baked light
 * is dropped, and so are layers that do not fit `from`. */
void sc_tile_resample(ScTile *tile, const ScMesh *from, const ScMesh *to);
/* Whether there is anything to carry over. */
bool sc_tile_needs_resampling(const ScTile *tile);
