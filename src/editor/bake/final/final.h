/* The final bake: light sampled over the visible surface around each vertex, with bounces. */
#pragma once

#include "editor/bake/lighting.h"

/* Fills in the scenery, the scene and the terms. Vertices that share their light get the same
 * sample, whose rays start in the open. */
bool sc_trace_final(ScLighting *lighting, ScProgress *progress, GError **error);
