/* Which materials brushes and pieces show. */
#pragma once

#include "editor/document/edit.h"
#include "editor/spatial/hit.h"

/* That of the face or of the part of a piece that a pick has met. */
ScId sc_material_at(const ScLevel *level, ScHit hit);
/* Gives that face the material. A piece takes it in place of the one that was met, with a mesh of
 * its own, or if `all_pieces` together with every piece that has its mesh. Returns false if there
 * is nothing there that can change. */
bool sc_edit_material_at(ScEdit *edit, ScHit hit, ScId material, bool all_pieces);
/* For all its faces, whose textures stay where they are. */
void sc_edit_set_brush_material(ScEdit *edit, const ScBrush *brush, ScId material);

/* In every brush and mesh of the level. */
void sc_edit_replace_material(ScEdit *edit, ScId old, ScId material);
/* Removes the materials that nothing refers to, and the textures that only they had. Returns how
 * many materials that is. */
guint sc_edit_remove_unused_materials(ScEdit *edit);
