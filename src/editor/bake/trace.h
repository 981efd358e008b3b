/* The ray tracing of a bake, at either quality. */
#pragma once

#include "editor/bake/lighting.h"

/* Fills in the samples, the scene and the terms at the level's quality. */
bool sc_lighting_trace(ScLighting *lighting, ScProgress *progress, GError **error);
