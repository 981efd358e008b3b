/* The materials, textures, samplers and images of an export. Each is written once, when it is first
 * asked for, and the functions return its index in the file. */
#pragma once

#include "editor/exchange/export/gains.h"
#include "editor/exchange/gltf/writer.h"
#include "editor/threads/progress.h"

typedef struct ScGltfMaterials ScGltfMaterials;

ScGltfMaterials *sc_gltf_materials_new(ScGltfWriter *writer, const ScLevel *level,
                                       const ScGains *gains);
void sc_gltf_materials_free(ScGltfMaterials *materials);

/* Plain white for SC_NO_ID. */
int sc_gltf_materials_add(ScGltfMaterials *materials, ScId material);
/* A cut-out that is all hole: no viewer draws it, and an engine still gets the triangles. */
int sc_gltf_materials_invisible(ScGltfMaterials *materials);
/* An index into "textures". */
int sc_gltf_materials_sprite(ScGltfMaterials *materials, ScId texture);

/* Writes the data of the images. Call it once, after all of the above. */
bool sc_gltf_materials_finish(ScGltfMaterials *materials, ScProgress *progress, GError **error);

/* A colour whose bytes mean c/255, as glTF has it. */
vec3s sc_gltf_linear_color(ScColor color);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScGltfMaterials, sc_gltf_materials_free)
