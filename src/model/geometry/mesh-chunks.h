/* Boxes round runs of a large mesh's triangles, so that picking and culling can skip most of it. */
#pragma once

#include "model/records/mesh.h"

#define SC_CHUNK_TRIANGLES 128U

/* ScBounds in the mesh's space, one for each SC_CHUNK_TRIANGLES triangles in order. NULL for a mesh
 * so small that its own bounds will do. */
GArray *sc_mesh_chunks_new(const ScMesh *mesh);
