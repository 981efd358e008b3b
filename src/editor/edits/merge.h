/* Brings the records of one level into another. */
#pragma once

#include "editor/document/edit.h"

/* Adds the listed records of `source` under new ids, but for its start zone. Textures, materials
 * and meshes that the level (or this edit) already has in equal form are shared and not added, so
 * one edit can take a whole folder of pieces. Returns the keys (ScKey) that the records of `kinds`
 * have now. */
GArray *sc_edit_merge(ScEdit *edit, const ScLevel *source, ScKinds kinds);

/* Adds a pixelated material that shows the unfinished `texture`, which this takes over. */
ScId sc_edit_add_image_material(ScEdit *edit, ScTexture *texture);
/* Takes a piece off the palette; its mesh goes too unless something still uses it. */
void sc_edit_remove_piece(ScEdit *edit, ScId mesh);

/* Appends the keys (ScKey) of the records that `record` itself refers to. */
void sc_collect_references(const ScRecord *record, GArray *keys);
/* The sorted keys that records of the kinds after `kind` and the actor refer to, as the edit
 * leaves them. */
GArray *sc_edit_references_to(const ScEdit *edit, ScKind kind);
/* Takes over an unfinished texture, material or mesh, and adds it unless there is its equal. */
ScId sc_edit_add_shared(ScEdit *edit, ScRecord *record);
