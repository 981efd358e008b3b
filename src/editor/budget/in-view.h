/* What a camera really draws, from the places where a player can stand: its mask, less what is out
 * of view or beyond the fog. These count a level as it is, and budget.h as a console gets it. */
#pragma once

#include "editor/exchange/export/exporter.h"
#include "editor/threads/progress.h"
#include "model/level/level.h"

/* Without those that face away. */
bool sc_count_triangles_in_view(const ScLevel *whole, ScInView *triangles, ScProgress *progress,
                                GError **error);
/* For an export of `whole`, whose own level and ScExportBatch these are. Each primitive is culled
 * by its box, and a sky's always count. */
bool sc_count_draw_calls_in_view(const ScLevel *whole, const ScLevel *level,
                                 const GPtrArray *batches, ScInView *draw_calls,
                                 ScProgress *progress, GError **error);
