/* A loop over all cores. */
#pragma once

#include "editor/threads/progress.h"

/* Does the items from `first` up to but not including `end`. */
typedef void (*ScRangeFunc)(size_t first, size_t end, gpointer data);

/* Threads take `batch` items at a time in no fixed order, so an item's result must not depend on
 * another's. `threads` is 0 for one on each core. False when cancelled. */
bool sc_parallel_for(size_t count, size_t batch, int threads, ScRangeFunc func, gpointer data,
                     ScProgress *progress, GError **error);
