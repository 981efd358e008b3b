/* Runs Assimp on a source, handing it each file from memory in a form that it reads correctly. */
#pragma once

#include "editor/exchange/scene/source.h"

/* Fills in `scene`, `gltf` and `mtl_entries`. */
bool sc_source_parse(ScSource *source, GError **error);
