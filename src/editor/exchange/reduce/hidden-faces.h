/* Finds the triangles that no camera can see: those inside something solid, and the undersides of
 * the lowest floors. Any doubt keeps a triangle. */
#pragma once

#include "editor/exchange/reduce/welded-mesh.h"
#include "editor/threads/progress.h"

bool sc_remove_hidden_faces(ScWeldedMesh *mesh, ScProgress *progress, GError **error);
