/* Fewer triangles for the same look: vertices stay only where shape, texture or light needs them.
 */
#pragma once

#include "editor/exchange/export/batches.h"
#include "editor/threads/progress.h"

/* Replaces the tiles of `batches` (ScExportBatch), there and in `level`, which must be a copy that
 * is only drawn or exported. The first member of a batch takes all of its triangles, and a batch
 * with none left is removed. `max_error` is in bytes, at each vertex that goes and in each frame.
 */
bool sc_reduce_batches(ScLevel *level, GPtrArray *batches, float max_error, ScProgress *progress,
                       GError **error);
