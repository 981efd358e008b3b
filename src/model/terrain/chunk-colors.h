/* Keeps light and paint in their place on the ground when chunks are made anew. */
#pragma once

#include "model/records/terrain.h"

/* Gives an unfinished chunk the colours of the chunks (ScTerrainChunk) that were where it is.
 * `to_own` leads from their terrain's own space to that of its. */
void sc_chunk_take_colors(ScTerrainChunk *chunk, const GPtrArray *sources, const mat4s *to_own,
                          float spacing);
/* The light of a lit chunk, with that of other vertices wherever one is over or under its own. */
GBytes *sc_chunk_light_from(const ScTerrainChunk *chunk, const ScMeshData *other,
                            const ScColor *light);
