/* Materials as the Blender add-on Fast64 writes them, which is all that Tiny3D's converter reads.
 */
#pragma once

#include "editor/exchange/gltf/writer.h"
#include "model/console/platform.h"
#include "model/records/material.h"

typedef struct {
    const char *name; /* unique in the file: the converter tells materials apart by it */
    const ScMaterial *material;
    const char *png; /* beside the file; NULL without a texture */
    ScTextureFormat format;
    bool fog, two_sided;
    bool vertex_alpha; /* never with fog, which the console keeps there */
} ScFast64Material;

/* Texture times vertex colour. Returns its index in the file. */
int sc_fast64_material_add(ScGltfWriter *writer, const ScFast64Material *material);
