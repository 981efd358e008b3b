/* Scales images. */
#pragma once

#include "model/base/color.h"

/* A new image, in which each pixel is the mean of those that it covers, weighted by their alpha. */
ScRgba *sc_pixels_resize(const ScRgba *pixels, int width, int height, int new_width,
                         int new_height);
/* The same, but each counts as often as `weights` say: at least once. They may be NULL. */
ScRgba *sc_pixels_resize_weighted(const ScRgba *pixels, const uint32_t *weights, int width,
                                  int height, int new_width, int new_height);
