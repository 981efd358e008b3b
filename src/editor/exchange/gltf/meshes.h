/* The meshes of an export. Each tile has one of its own, for its colours, but the tiles that place
 * one mesh share its positions, normals, texture coordinates and indices. */
#pragma once

#include "editor/exchange/export/draw-batches.h"
#include "editor/exchange/gltf/linear-colors.h"
#include "editor/exchange/gltf/materials.h"

typedef struct ScGltfMeshes ScGltfMeshes;

ScGltfMeshes *sc_gltf_meshes_new(ScGltfWriter *writer, ScGltfMaterials *materials,
                                 const ScLevel *level, const ScGains *gains,
                                 const ScLinearColors *colors);
void sc_gltf_meshes_free(ScGltfMeshes *meshes);

/* Each writes a mesh, in metres, and returns its index. */

/* Of a tile, brush or object that has one, stretched by `stretch`. Adds it to `stats`. */
int sc_gltf_meshes_add(ScGltfMeshes *meshes, const ScExportBatch *batch, vec3s stretch,
                       ScExportStats *stats);
/* Of a merged batch, in the level's space. Adds it to `stats`. */
int sc_gltf_meshes_add_merged(ScGltfMeshes *meshes, const ScExportBatch *batch,
                              ScExportStats *stats);
/* With its own colours. */
int sc_gltf_meshes_add_sky(ScGltfMeshes *meshes, const ScMesh *mesh);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScGltfMeshes, sc_gltf_meshes_free)
