/* Carries a tile's colour layers over to another mesh in the same space. */
#pragma once

#include "model/colors/blend.h"

/* For each vertex of `to`, the only one of `from` with its place and normal, or else G_MAXUINT. */
guint *sc_match_vertices(const ScMeshData *from, const ScMeshData *to);

/* For each vertex of `to`, the nearest place on a face of `from` that looks about the same way. A
 * vertex with no such face gets the nearest place on any, and is `unpainted`. */
ScBlend *sc_blends_between(const ScMeshData *from, const ScMeshData *to);

/* Interpolates an unfinished tile's layers by those blends. */
void sc_tile_resample(ScTile *tile, const ScMesh *from, const ScMesh *to);
