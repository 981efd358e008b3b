/* How a level uses each of the textures that it draws. */
#pragma once

#include "model/level/level.h"

/* A triangle's place in its texture. */
typedef struct {
    vec2s uv, steps[2]; /* one corner, and from there to the others */
    ScWrap wraps[2];
    float area; /* square metres */
} ScTexturedFace;

typedef struct {
    const ScTexture *texture; /* decoded */
    int frames;
    ScAlphaMode alpha_mode; /* the highest among its materials */
    float alpha_cutoff;
    bool always_blends; /* its materials add or subtract, or are see-through as a whole */
    /* The pixels of a console's screen that one repeat covers across and down, from 4 metres away:
     * a geometric mean over its area. */
    vec2s seen;
    float area;       /* square metres */
    GArray *faces;    /* ScTexturedFace */
    bool shown_whole; /* it scrolls or is a sprite, so the faces do not tell what shows */
} ScTextureUse;

/* ScTextureUse, in order of their ids, for what is exported and visible, and for skies. */
GArray *sc_texture_uses(const ScLevel *level);
