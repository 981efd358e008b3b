/* From a divided piece of a split mesh back to a mesh. */
#pragma once

#include "editor/subdivide/split-mesh.h"

/* Unfinished. The piece must not be whole any more. */
ScMesh *sc_split_piece_to_mesh(const ScSplitMesh *split_mesh, guint piece);
