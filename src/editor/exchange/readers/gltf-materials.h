/* The materials of a glTF file. */
#pragma once

#include "editor/exchange/readers/gltf-file.h"

typedef struct {
    ScSourceMaterial *material;
    bool ignores_vertex_color, ignores_vertex_alpha;
    float light_gain; /* what an export divided the vertex colours by */
} ScGltfMaterial;

/* `json` may be NULL, for the plain one. The result belongs to the file. */
const ScGltfMaterial *sc_gltf_material(ScGltfFile *file, json_object *json);
/* The map that a "textureInfo" object, which may be NULL, describes. */
ScSourceMap sc_gltf_map(ScGltfFile *file, json_object *info);
