/* Keeps a level's chunks in step with its terrains, and with the brushes that cut those. */
#pragma once

#include "model/level/evaluate.h"

/* For an evaluated level that has just been read or put together, and has no chunks yet. Messages
 * start with a path. */
bool sc_level_build_terrains(ScLevel *level, GError **error);
/* After sc_level_reevaluate(), and like it. `edited` includes what that replaced. Only the chunks
 * that a change reaches are made anew, and they keep their light and paint. */
bool sc_level_update_terrains(ScLevel *level, const ScReplaced *edited, ScReplaced *replaced,
                              GError **error);

/* The chunks (ScTerrainChunk) of a terrain, row by row, with NULL for each of which nothing shows.
 * The list owns none. */
GPtrArray *sc_terrain_chunks(const ScLevel *level, const ScTerrain *terrain);
