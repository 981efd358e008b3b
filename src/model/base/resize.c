#include "model/base/resize.h"

#include <glib.h>

/* The old pixels that a new one covers along one axis: at least one. */
typedef struct {
    size_t first, end;
} Span;

static Span span_of(size_t index, size_t size, size_t new_size)
{
    const size_t first = index * size / new_size;
    return (Span){first, MAX((index + 1) * size / new_size, first + 1)};
}

static ScRgba mean_of(const ScRgba *pixels, const uint32_t *weights, size_t width, Span across,
                      Span down)
{
    uint64_t red = 0;
    uint64_t green = 0;
    uint64_t blue = 0;
    uint64_t alpha = 0;
    uint64_t count = 0;
    for (size_t y = down.first; y < down.end; y++) {
        for (size_t x = across.first; x < across.end; x++) {
            const ScRgba pixel = pixels[y * width + x];
            const uint64_t weight = weights != NULL ? weights[y * width + x] : 1;
            red += weight * pixel.r * pixel.a;
            green += weight * pixel.g * pixel.a;
            blue += weight * pixel.b * pixel.a;
            alpha += weight * pixel.a;
            count += weight;
        }
    }
    /* An opaque material shows the colour of clear pixels too. */
    if (alpha == 0)
        return pixels[down.first * width + across.first];
    return (ScRgba){(red + alpha / 2) / alpha, (green + alpha / 2) / alpha,
                    (blue + alpha / 2) / alpha, (alpha + count / 2) / count};
}

ScRgba *sc_pixels_resize(const ScRgba *pixels, int width, int height, int new_width, int new_height)
{
    return sc_pixels_resize_weighted(pixels, NULL, width, height, new_width, new_height);
}

ScRgba *sc_pixels_resize_weighted(const ScRgba *pixels, const uint32_t *weights, int width,
                                  int height, int new_width, int new_height)
{
    ScRgba *resized = g_new(ScRgba, (size_t)new_width * new_height);
    for (int y = 0; y < new_height; y++) {
        const Span down = span_of(y, height, new_height);
        for (int x = 0; x < new_width; x++)
            resized[(size_t)y * new_width + x] =
                mean_of(pixels, weights, width, span_of(x, width, new_width), down);
    }
    return resized;
}
