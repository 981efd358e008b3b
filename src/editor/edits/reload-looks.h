/* The materials and textures of an import that is being reloaded. Other imports and brushes may
 * share them. */
#pragma once

#include "editor/edit.h"

typedef struct ScLooks ScLooks;

ScLooks *sc_looks_new(ScEdit *edit, const ScImportRecord *import, const ScLevel *fresh);
void sc_looks_free(ScLooks *looks);

/* The level's material for one of `fresh`, with what was changed here in the one that it replaces.
 */
ScId sc_looks_material(ScLooks *looks, ScId fresh_id);
/* Removes the meshes that the import has lost, and its materials and textures, unless something
 * uses them. */
void sc_looks_prune(const ScLooks *looks);

/* Gives a texture of the level the image of `fresh`. */
void sc_edit_repaint_texture(ScEdit *edit, const ScTexture *texture, const ScTexture *fresh);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLooks, sc_looks_free)
