/* Textures as a console holds them. They are derived, never change, and are shared by reference.
 * editor/console/texture-fitter.h makes them. */
#pragma once

#include "model/console/platform.h"
#include "model/level/level.h"

/* The alpha of a texel that the PlayStation blends. */
#define SC_HALF_ALPHA 128
/* It has only holes, such texels and solid ones. These part them. */
#define SC_PS1_HOLE_BELOW 0.125F
#define SC_PS1_SOLID_FROM 0.875F

/* Frames lie below each other, top row first. Below 32 bits, a channel is 5 bits spread over its
 * byte, and alpha is 0, SC_HALF_ALPHA or 255. */
typedef struct {
    ScId id;          /* of the original */
    GBytes *original; /* its pixels */
    ScTextureFormat format;
    bool blended;       /* a blended material uses it */
    bool always_blends; /* those materials blend even its solid texels */
    GBytes *palette;    /* ScRgba, up to sc_texture_format_colors() of them; NULL without one */
    GBytes *indices;    /* a byte a texel; NULL without a palette */
    ScTexture *image;   /* has only the size and the pixels, as the console shows them */
    /* On the Nintendo 64 light ends at 1, so an export brightens the texture by this, from 1 to 2,
     * and divides the light. It is thus the most light that the texture can show there. */
    float gain;
} ScFittedTexture;

/* Zeroed. */
ScFittedTexture *sc_fitted_texture_new(void);
ScFittedTexture *sc_fitted_texture_ref(ScFittedTexture *texture);
void sc_fitted_texture_unref(ScFittedTexture *texture);

/* Of a list of them in order of their ids. NULL if `textures` is, or if the texture is not among
 * them or has been repainted since. */
const ScFittedTexture *sc_fitted_texture_find(const GPtrArray *textures, const ScTexture *original);
/* The same for what a material shows: its flip-book, or else its texture. */
const ScFittedTexture *sc_fitted_texture_of(const GPtrArray *textures, const ScLevel *level,
                                            const ScMaterial *material);

/* From 5 bits to a byte, so that 31 is 255. */
static inline uint8_t sc_byte_from_5_bits(unsigned value)
{
    return value << 3U | value >> 2U;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScFittedTexture, sc_fitted_texture_unref)
