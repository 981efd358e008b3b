/* How a level uses each of the textures that it draws. */
#pragma once

#include "model/level/level.h"

typedef struct {
    const ScTexture *texture; /* decoded */
    int frames;
    ScAlphaMode alpha_mode; /* the highest among its materials */
    float alpha_cutoff;
    bool always_blends; /* its materials add or subtract, or are see-through as a whole */
    /* The pixels of a console's screen that one repeat covers across and down, from 4 metres away:
     * a geometric mean over its area. */
    vec2s seen;
    float area; /* square metres */
} ScTextureUse;

/* ScTextureUse, in order of their ids, for what is exported and visible, and for skies. */
GArray *sc_texture_uses(const ScLevel *level);
