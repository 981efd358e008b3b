/* How a figure differs from its model's file, as the level's effects keep it: the bones that were
 * chosen, the parts that were changed, and those that were attached. */
#pragma once

#include "model/effects/figure.h"

/* Puts the figure back as `plain` is, which is an sc_figure_snapshot() of it, and makes the changes
 * of the level's effects. `pieces` leads from the path of an attached file to the ScLevel that
 * holds its mesh. Adds the name of each bone and part that is not to be found to `missing`. */
void sc_outfit_wear(ScFigure *figure, const ScFigure *plain, const ScLevel *level,
                    GHashTable *pieces, GPtrArray *missing);
/* The other way, into unfinished effects. */
void sc_outfit_note(const ScFigure *figure, const ScFigure *plain, ScEffects *effects);

/* Makes unfinished effects name this model, or the knight for NULL, with no changes. */
void sc_outfit_start(ScEffects *effects, const char *model);
/* Whether both name the same model, with the same changes. */
bool sc_outfit_equal(const ScEffects *a, const ScEffects *b);
