/* Materials for raylib's own shader, which knows no alpha mode and no sampler. What it can, the
 * image holds: the gain, hard alpha and mirroring. */
#pragma once

#include "editor/exchange/export/gains.h"
#include "editor/exchange/gltf/writer.h"

typedef struct ScRaylibMaterials ScRaylibMaterials;

ScRaylibMaterials *sc_raylib_materials_new(ScGltfWriter *writer, const ScLevel *level,
                                           const ScGains *gains);
void sc_raylib_materials_free(ScRaylibMaterials *materials);

/* Each returns an index into the file's materials. They are white: vertices hold their colour. */
int sc_raylib_materials_add(ScRaylibMaterials *materials, ScId material);
int sc_raylib_materials_add_highlight(ScRaylibMaterials *materials, ScId material);
int sc_raylib_materials_add_sprite(ScRaylibMaterials *materials, ScId texture);
/* Writes those that were added. */
bool sc_raylib_materials_finish(ScRaylibMaterials *materials, GError **error);

guint sc_raylib_materials_count(const ScRaylibMaterials *materials);
const ScMaterial *sc_raylib_materials_at(const ScRaylibMaterials *materials, guint index);

/* What texture coordinates are multiplied by, since a mirrored image is written out twice. */
vec2s sc_raylib_uv_scale(const ScMaterial *material);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRaylibMaterials, sc_raylib_materials_free)
