/* One texture that holds the markers' icons and the images of all sprites in use. */
#pragma once

#include "model/display/marker.h"
#include "render/frame.h"

/* Texture coordinates. */
typedef struct {
    vec2s top_left, size;
} ScAtlasArea;

typedef struct ScSpriteAtlas ScSpriteAtlas;

ScSpriteAtlas *sc_sprite_atlas_new(void);
void sc_sprite_atlas_free(ScSpriteAtlas *atlas);

/* Binds it, and first builds it anew if it lacks one of `images` (a set of decoded ScTexture). */
void sc_sprite_atlas_bind(ScSpriteAtlas *atlas, GHashTable *images, ScFrameStats *stats);
/* For one of the images that it was last bound for. */
ScAtlasArea sc_sprite_atlas_image(const ScSpriteAtlas *atlas, const ScTexture *image);
/* White, with a dark outline. */
ScAtlasArea sc_sprite_atlas_icon(const ScSpriteAtlas *atlas, ScIcon icon);
