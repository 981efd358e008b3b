/* Vertex colours for raylib's own shader, in which they end at 1. */
#pragma once

#include "editor/exchange/export/draw-batches.h"

/* Of the texture of a highlight. */
#define SC_RAYLIB_HIGHLIGHT_GAIN 2.0F

/* Where an opaque surface has more light than its gain makes room for: those triangles again, to be
 * blended over it with a doubled texture. NULL if there are none. Call it before shading. */
ScDrawBatch *sc_raylib_highlight_new(const ScDrawBatch *draw_batch, const ScLevel *level,
                                     ScGain gain);

/* Turns the final bytes into what the brightened texture is multiplied by, with the material's
 * colour and opacity. Returns how many vertices stay too dark. */
size_t sc_raylib_shade(ScDrawBatch *draw_batch, const ScLevel *level, ScGain gain);
