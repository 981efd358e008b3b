/* Fewer triangles for the same look: vertices stay only where shape, texture or light needs them.
 */
#pragma once

#include "editor/exchange/export/batches.h"
#include "editor/threads/progress.h"

/* Replaces the tiles of `batches` (ScExportBatch), there and in `level`, which must be a copy that
 * is only drawn or exported. The first member of a batch takes all of its triangles, and a batch
 * with none left is removed. The errors are those of ScExportOptions. */
bool sc_reduce_batches(ScLevel *level, GPtrArray *batches, float light_error, float shape_error,
                       ScProgress *progress, GError **error);
