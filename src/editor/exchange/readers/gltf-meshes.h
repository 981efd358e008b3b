/* The meshes of a glTF file. */
#pragma once

#include "editor/exchange/readers/gltf-file.h"

typedef struct {
    const GArray *joints; /* ScSkinJoint; NULL for a rigid mesh */
    ScSkinJoint fallback; /* for a vertex that no joint moves */
    bool plain;           /* without its materials */
} ScGltfMeshOptions;

ScSourceMesh *sc_gltf_mesh_read(ScGltfFile *file, json_object *json,
                                const ScGltfMeshOptions *options, GError **error);
