/* Fast64's materials, which Tiny3D and Pyrite64 use. The real material is in `extras.f3d_mat` or in
 * the extension FAST64_materials_n64, and the ordinary one may be clear and have no texture. */
#pragma once

#include "editor/exchange/readers/gltf-file.h"

/* If `json` has such a material, puts it in the place of what `material` and `made` say. Returns
 * NULL, or a text that `material` then refers to. */
char *sc_n64_material_read(ScGltfFile *file, json_object *json, ScMaterialDescription *material,
                           ScGltfMaterial *made);
