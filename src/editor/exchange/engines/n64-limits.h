/* What Tiny3D's converter would wrap, or the console could not hold, without a word. */
#pragma once

#include "editor/exchange/export/formats.h"
#include "model/console/texture-fit.h"

/* The converter's default: a metre is so many of its 16-bit units. */
#define SC_N64_UNITS_PER_METRE 64

/* Zero without a fitted texture. */
vec2s sc_n64_texture_size(const ScFittedTexture *texture);

/* The message names what does not fit, and the way out. */
bool sc_n64_check_limits(const ScExport *export, const ScTextureFit *fit, GError **error);
