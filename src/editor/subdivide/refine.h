/* Decides where a budget of triangles does the most for the light. */
#pragma once

#include "editor/document/selection.h"
#include "editor/subdivide/split-mesh.h"
#include "editor/threads/progress.h"

/* Halves triangles of the split mesh for the sake of those in `scope`, or of all for NULL.
 * `wants_more` tells whether the budget stopped it. */
bool sc_refine(const ScLevel *level, size_t budget, float finest, const ScSelection *scope,
               ScSplitMesh *split_mesh, bool *wants_more, ScProgress *progress, GError **error);
