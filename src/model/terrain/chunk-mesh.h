/* The mesh of a chunk: normals, texture coordinates, and a second layer of triangles where a
 * material is blended in. */
#pragma once

#include "model/terrain/cuts.h"

/* The squares of the chunk in this column and row of chunks. */
ScTerrainRange sc_terrain_chunk_squares(const ScTerrain *terrain, int column, int row);
/* Sets `mesh` to a finished one, or to NULL if nothing of these squares shows. See ScTerrainChunk
 * for `ground_vertices`. Messages start with a key. */
bool sc_terrain_make_mesh(const ScTerrain *terrain, ScTerrainCuts *cuts, ScTerrainRange squares,
                          ScMesh **mesh, guint *ground_vertices, GError **error);
