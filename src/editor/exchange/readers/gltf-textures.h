/* How the materials of a glTF file refer to images. */
#pragma once

#include "editor/exchange/readers/gltf-file.h"

/* The map that a "textureInfo" object, which may be NULL, describes. */
ScSourceMap sc_gltf_map(ScGltfFile *file, json_object *info);
