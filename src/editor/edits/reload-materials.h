/* The materials and textures of an import that is being reloaded. Other imports and brushes may
 * share them. */
#pragma once

#include "editor/document/edit.h"

typedef struct ScReloadMaterials ScReloadMaterials;

ScReloadMaterials *sc_reload_materials_new(ScEdit *edit, const ScImportRecord *import,
                                           const ScLevel *fresh);
void sc_reload_materials_free(ScReloadMaterials *materials);

/* Notes that `fresh` takes the place of `old`, which pairs the materials that names do not. */
void sc_reload_materials_pair_meshes(ScReloadMaterials *materials, const ScMesh *old,
                                     const ScMesh *fresh);
/* The level's material (ScId) for each part of `fresh`, with what was changed here in the one that
 * it replaces. Those that were swapped in `old`, which had the base `base`, stay so. Either of
 * those may be NULL. */
GArray *sc_reload_materials_of_parts(ScReloadMaterials *materials, const ScMesh *old,
                                     const ScRecord *base, const ScMesh *fresh);
/* Removes the meshes that the import has lost, and its materials and textures, unless something
 * uses them. */
void sc_reload_materials_prune(const ScReloadMaterials *materials);

/* Gives a texture of the level the image of `fresh`. */
void sc_edit_repaint_texture(ScEdit *edit, const ScTexture *texture, const ScTexture *fresh);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScReloadMaterials, sc_reload_materials_free)
