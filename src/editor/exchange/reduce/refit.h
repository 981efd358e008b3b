/* Changes the colours of the vertices that stay, to make up for those that go. A line through two
 * noisy vertices misses those between by twice as much as the best line does. */
#pragma once

#include "editor/exchange/reduce/samples.h"

/* Looks for colours with which the light of the patch, and of the triangles round it, is within
 * this share of the limit. Changes nothing unless it finds them. */
bool sc_refit_colors(const ScSamples *samples, const ScPatch *patch, float share);
