/* The meshes of an import that is being reloaded. What was chosen here in place of a mesh or of one
 * of its materials stays. */
#pragma once

#include "editor/document/edit.h"
#include "editor/edits/parts.h"

typedef struct ScReloadMeshes ScReloadMeshes;

/* Updates the meshes that the level has. They keep their ids, so that all that was placed with them
 * here follows. */
ScReloadMeshes *sc_reload_meshes_new(ScEdit *edit, const ScImportRecord *import,
                                     const ScLevel *fresh);
void sc_reload_meshes_free(ScReloadMeshes *meshes);

/* Gives the unfinished `record`, which is `part` in the level, its new mesh or sky. Returns that as
 * the fresh level has it, or NULL if it has none or keeps one of its own. */
const ScMesh *sc_reload_meshes_assign(ScReloadMeshes *meshes, ScRecord *record,
                                      const ScImportPart *part);
/* Removes the meshes, materials and textures that are left over, unless something uses them. */
void sc_reload_meshes_prune(const ScReloadMeshes *meshes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScReloadMeshes, sc_reload_meshes_free)
