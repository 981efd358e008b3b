/* Palettes of 15-bit colours. */
#pragma once

#include "model/base/color.h"

#include <stddef.h>

#define SC_MAX_PALETTE_COLORS 256

typedef struct {
    ScRgba colors[SC_MAX_PALETTE_COLORS];
    int count;
} ScImagePalette;

/* The nearest colour of 5 bits a channel, spread over bytes. Alpha stays. */
ScRgba sc_rgba_to_15_bits(ScRgba color);

/* Chooses up to `limit` colours, at least 3, and writes each pixel's index. Alpha must be 0,
 * SC_HALF_ALPHA or 255, and is kept. An image with few enough 15-bit colours keeps them all.
 * `weights` say how often each pixel counts, at least once, and may be NULL. */
ScImagePalette sc_quantize(const ScRgba *pixels, const uint32_t *weights, size_t count, int limit,
                           uint8_t *indices);

/* The squared difference as a mean of the channels, in which green counts most and blue least.
 * Colour counts as far as it shows. */
float sc_rgba_error(ScRgba a, ScRgba b);
