/* A brush or a chunk of terrain makes its own vertices, so a file that has its paint or frozen
 * light has the vertices that those are for. They stay in place on the surface if a script changes
 * the brush, or if another version divides it otherwise. */
#pragma once

#include "model/records/brush.h"

/* Whether a record is one that is saved with its vertices. */
bool sc_brush_has_authored_colors(const ScRecord *record);
/* Gives them to `saved`, an unfinished copy of `tile` or of its colours. */
void sc_brush_save_vertices(const ScTile *tile, ScTile *saved);

/* Divides one that has just been read, and resamples layers that do not fit it. Messages start
 * with the key. */
bool sc_brush_fit_saved_colors(ScTile *tile, int version, GError **error);
