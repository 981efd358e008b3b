/* Finds the tiles whose light and paint a reloaded tile takes. The tiles that an import cuts a mesh
 * into share its space, and a change can move a triangle from one of them to the next. */
#pragma once

#include "editor/edits/parts.h"

typedef struct ScReloadLayers ScReloadLayers;

/* Borrows both. `parts` has ScImportPart of any kinds. */
ScReloadLayers *sc_reload_layers_new(const ScLevel *level, const GPtrArray *parts);
void sc_reload_layers_free(ScReloadLayers *layers);

/* Gives the unfinished `tile`, which is `part` and now shows `mesh`, its splits, light and paint.
 * `old` is the tile as it was, or NULL for a new one. */
void sc_reload_layers_carry(ScReloadLayers *layers, ScTile *tile, const ScTile *old,
                            const ScImportPart *part, const ScMesh *mesh);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScReloadLayers, sc_reload_layers_free)
