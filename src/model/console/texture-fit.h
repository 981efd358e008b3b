/* All the textures that a level draws, as one platform holds them. */
#pragma once

#include "model/console/fitted-texture.h"

typedef struct {
    ScPlatform platform;
    GPtrArray *textures; /* ScFittedTexture, in order of their ids */
    size_t bytes, limit; /* with the palettes */
    /* ScVramBlock, on the PlayStation. NULL elsewhere, and if its video memory cannot hold them. */
    GArray *vram;
    bool fits;
} ScTextureFit;

void sc_texture_fit_free(ScTextureFit *fit);

/* In bytes. The fit must have a texture. */
const ScFittedTexture *sc_texture_fit_largest(const ScTextureFit *fit);

/* Rounded up, so that what is over a limit never reads as equal to it. */
static inline size_t sc_kib(size_t bytes)
{
    return (bytes + 1023) / 1024;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTextureFit, sc_texture_fit_free)
