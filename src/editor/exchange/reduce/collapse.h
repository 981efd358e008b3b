/* Removes points by moving each onto a neighbour, which collapses the edge between them. A point on
 * the outline of a chart moves only along it, and for all charts at once, so no crack opens. */
#pragma once

#include "editor/exchange/reduce/charts.h"
#include "editor/threads/progress.h"

/* Afterwards the mesh, with its `fitted` colours, is within the limits at each of its old vertices.
 */
bool sc_collapse_edges(ScWeldedMesh *mesh, const GArray *charts, ScReduceLimits limits,
                       ScProgress *progress, GError **error);
