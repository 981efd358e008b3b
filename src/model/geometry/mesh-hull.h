/* Simple convex shapes that stand for a mesh. Each is a finished mesh with faces that look out. */
#pragma once

#include "model/records/mesh.h"

/* The sides of a flat box have no area. */
ScMesh *sc_mesh_box(ScBounds bounds);
/* The convex hull, or that of `max_corners` of its corners, chosen to leave little outside. NULL if
 * the mesh is flat. */
ScMesh *sc_mesh_hull(const ScMeshData *mesh, guint max_corners);
