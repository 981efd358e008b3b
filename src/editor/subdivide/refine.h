/* Decides where a budget of triangles does the most for the light. */
#pragma once

#include "editor/subdivide/options.h"
#include "editor/subdivide/split-mesh.h"
#include "editor/threads/progress.h"

/* Halves triangles of the split mesh, and appends to `brushes` finished copies of those that should
 * have a finer spacing. `wants_more` tells whether the budget stopped it. */
bool sc_refine(const ScLevel *level, const ScSubdivideOptions *options, ScSplitMesh *split_mesh,
               GPtrArray *brushes, bool *wants_more, ScProgress *progress, GError **error);

/* The share of the progress that this takes; relighting has the rest. */
#define SC_REFINE_SHARE 0.6
