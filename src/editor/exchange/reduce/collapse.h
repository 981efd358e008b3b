/* Removes points by moving each onto a neighbour, which collapses the edge between them. A point on
 * the outline of a chart moves only along a straight part of it, and for all charts at once, so no
 * shape changes and no crack opens. */
#pragma once

#include "editor/exchange/reduce/charts.h"
#include "editor/threads/progress.h"

/* Afterwards the colours at each removed vertex are within `max_error` bytes of what they were. */
bool sc_collapse_edges(ScWeldedMesh *mesh, const GArray *charts, float max_error,
                       ScProgress *progress, GError **error);
