/* The meshes of one node as a soup. */
#pragma once

#include "editor/exchange/scene/materials.h"
#include "editor/exchange/soup.h"

/* Whether bones place the node's meshes, and not its own matrix. */
bool sc_geometry_is_skinned(const ScSource *source, const ScSourceNode *node);

/* Clean triangles with normals, in cells: in the node's space, or in the level's if it is skinned.
 * With NULL for `materials` they are all plain. */
ScSoup *sc_geometry_read(ScSource *source, ScMaterials *materials, const ScSourceNode *node);

/* One mesh's vertices in their own order, in the same space. Missing normals are zero. */
ScVertex *sc_geometry_vertices(const ScSource *source, const ScSourceNode *node,
                               const struct aiMesh *mesh, const ScSourceMaterial *material,
                               bool *mirrored);
/* The node's mesh with this index, or NULL if it has no triangles to read. */
const struct aiMesh *sc_geometry_mesh(const ScSource *source, const ScSourceNode *node,
                                      guint index);

/* sc_soup_clean(), with notes of what it drops. */
void sc_geometry_clean(ScSource *source, ScSoup *soup);
