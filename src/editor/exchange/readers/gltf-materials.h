/* The materials of a glTF file. */
#pragma once

#include "editor/exchange/readers/gltf-file.h"

/* `json` may be NULL, for the plain one. The result belongs to the file. */
const ScGltfMaterial *sc_gltf_material(ScGltfFile *file, json_object *json);
