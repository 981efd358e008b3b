/* How far the surface may move at each point without a visible fault: ground must not rise through
 * a road on it, nor sink from under a wall, nor part from a neighbour that it only touches. */
#pragma once

#include "editor/exchange/reduce/welded-mesh.h"
#include "editor/threads/progress.h"

typedef struct {
    float front, back; /* in cells; the shape error at the most */
    float outline;     /* how far an outline through the point may move: the shape error, or 0 */
} ScClearance;

/* One for each point, or NULL on failure. */
ScClearance *sc_clearances_find(const ScWeldedMesh *mesh, float shape_error, ScProgress *progress,
                                GError **error);
