/* Keeps light and paint in their place on the ground when chunks are made anew. */
#pragma once

#include "model/records/terrain.h"

/* Gives an unfinished chunk the colours of the chunks (ScTerrainChunk) that were where it is.
 * `to_own` leads from their terrain's own space to that of its. */
void sc_chunk_take_colors(ScTerrainChunk *chunk, const GPtrArray *sources, const mat4s *to_own,
                          float spacing);
