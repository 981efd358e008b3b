/* Keeps the paint of a brush while other brushes cut or cover it. Its `paint_source` has the
 * triangles that were painted, and each new mesh takes its paint from those. So paint comes back
 * when a cut moves on, and does not blur a little more on each step of a drag. */
#pragma once

#include "model/records/tile.h"

/* Like sc_tile_resample(). What has been painted since the source was made joins it first. */
void sc_tile_resample_from_source(ScTile *tile, const ScMesh *from, const ScMesh *to);
