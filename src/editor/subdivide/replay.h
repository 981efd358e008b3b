/* Frozen light cannot be baked again, so the vertices that hold it are the first to come back. */
#pragma once

#include "editor/subdivide/split-mesh.h"

/* Makes again, in an undivided split mesh, the splits that its frozen tiles have in `before`. */
void sc_replay_frozen_splits(const ScLevel *before, ScSplitMesh *split_mesh, size_t *room);
