/* For formats without vertex alpha, in which a blended layer would hide the ground or flicker. */
#pragma once

#include "model/level/level.h"

/* Gives each triangle of the chunks just the material that shows most there. For a copy of a level
 * that is only exported. */
void sc_level_unblend_terrains(ScLevel *level);
