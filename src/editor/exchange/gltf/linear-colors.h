/* COLOR_0 of every visible vertex. Those of one material that have the same place and light get
 * the same colour, whichever tiles they are of, so that the fit opens no seams. */
#pragma once

#include "editor/exchange/export/gains.h"
#include "editor/threads/progress.h"

typedef struct ScLinearColors ScLinearColors;

/* NULL when cancelled. */
ScLinearColors *sc_linear_colors_new(const ScLevel *level, const ScGains *gains,
                                     ScProgress *progress, GError **error);
void sc_linear_colors_free(ScLinearColors *colors);

/* `place` is in metres, in the level's space; for a sky, in its own. */
vec3s sc_linear_colors_find(const ScLinearColors *colors, ScId material, vec3s place, ScRgba final);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLinearColors, sc_linear_colors_free)
