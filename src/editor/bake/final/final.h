/* The final bake: light sampled over the visible surface around each vertex, with bounces. */
#pragma once

#include "editor/bake/lighting.h"

/* Builds the world mesh and the ray scene, and fills in the terms. All vertices of a patch get the
 * same ScSample, with its ray origin outside any solid. */
bool sc_trace_final(ScLighting *lighting, ScProgress *progress, GError **error);
