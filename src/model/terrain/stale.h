/* Which chunks of a terrain a change reaches. */
#pragma once

#include "model/level/level.h"

/* A flag for each chunk of `now`, row by row; NULL if none is set. `before` has the same columns,
 * rows and chunk size. `brushes` are those that have changed, both as they were and as they are. */
bool *sc_terrain_stale_chunks(const ScLevel *level, const ScTerrain *before, const ScTerrain *now,
                              const GPtrArray *brushes);
