/* What the PlayStation's video memory holds. Both functions need a fit that has a layout. */
#pragma once

#include "model/console/texture-fit.h"
#include "model/console/vram-layout.h"

/* Every word (uint16_t), row by row, as the console reads them. What is unused is 0. */
GBytes *sc_vram_words(const ScTextureFit *fit);
/* A pixel (ScRgba) for each word. Textures show in their colours, and so two or four times
 * narrower than they are if they have a palette. */
GBytes *sc_vram_picture(const ScTextureFit *fit);
