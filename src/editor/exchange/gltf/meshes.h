/* The meshes of an export. Each tile has one of its own, for its colours, but the tiles that place
 * one mesh share its positions, normals, texture coordinates and indices. */
#pragma once

#include "editor/exchange/export.h"
#include "editor/exchange/gltf/looks.h"

typedef struct ScGltfMeshes ScGltfMeshes;

ScGltfMeshes *sc_gltf_meshes_new(ScGltfWriter *writer, ScGltfLooks *looks, const ScLevel *level);
void sc_gltf_meshes_free(ScGltfMeshes *meshes);

/* Writes the mesh of a tile, brush or object that has one, in metres and stretched by `stretch`.
 * Adds it to `stats` and returns its index. */
int sc_gltf_meshes_add(ScGltfMeshes *meshes, const ScPlaced *placed, const char *name,
                       vec3s stretch, ScExportStats *stats);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScGltfMeshes, sc_gltf_meshes_free)
