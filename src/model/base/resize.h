/* Scales images. */
#pragma once

#include "model/base/color.h"

/* A new image, in which each pixel is the mean of those that it covers, weighted by their alpha. */
ScRgba *sc_pixels_resize(const ScRgba *pixels, int width, int height, int new_width,
                         int new_height);
