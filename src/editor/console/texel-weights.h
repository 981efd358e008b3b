/* How much of a level each texel of a texture covers. */
#pragma once

#include "editor/console/texture-use.h"

/* One for each texel of each frame at that size, top row first, and at least 1. NULL where
 * the level uses the texture about evenly, as it does one that repeats. */
uint32_t *sc_texel_weights(const ScTextureUse *use, int width, int height);
