/* Levels terrain under a path. */
#pragma once

#include "editor/document/document.h"

/* For a path or a linked copy of one. Returns whether any terrain is under it. */
bool sc_edit_flatten_under(ScEdit *edit, const ScGroup *group, const ScTerrain *terrain);
/* Under the selected paths, as one undo step. What stands on the terrain rides with it. */
bool sc_flatten_under_selection(ScDocument *document, GError **error);
