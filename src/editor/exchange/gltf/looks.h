/* The materials, textures, samplers and images of an export. Each is written once, when it is first
 * asked for, and the functions return its index in the file. */
#pragma once

#include "editor/exchange/gltf/writer.h"
#include "model/level.h"

typedef struct ScGltfLooks ScGltfLooks;

ScGltfLooks *sc_gltf_looks_new(ScGltfWriter *writer, const ScLevel *level);
void sc_gltf_looks_free(ScGltfLooks *looks);

/* Plain white for SC_NO_ID. */
int sc_gltf_looks_material(ScGltfLooks *looks, ScId material);
/* A cut-out that is all hole: no viewer draws it, and an engine still gets the triangles. */
int sc_gltf_looks_invisible(ScGltfLooks *looks);
/* An index into "textures". */
int sc_gltf_looks_sprite(ScGltfLooks *looks, ScId texture);

/* A colour whose bytes mean c/255, as glTF has it. */
vec3s sc_gltf_linear_color(ScColor color);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScGltfLooks, sc_gltf_looks_free)
