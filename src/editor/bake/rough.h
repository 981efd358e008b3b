/* Light for what has none yet, quick enough to be worked out before the next frame. */
#pragma once

#include "editor/bake/bake.h"

/* Gives the sun, sky and lamps, without shadows or occlusion, to as many of these tiles and brushes
 * (ScKey) as can be lit in a few milliseconds. */
void sc_edit_light_roughly(ScEdit *edit, const GArray *keys);
