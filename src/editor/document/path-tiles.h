/* Keeps the tiles that paths lay in step with them. They are ordinary members of the path's group,
 * saved with their light and paint, so nothing that reads a level need know about paths. */
#pragma once

#include "editor/document/edit.h"

/* sc_edit_apply(), after which the paths that it has changed are laid again as a part of it. */
bool sc_edit_apply_with_paths(ScEdit *edit, ScLevel *level, GError **error);
/* Lays the paths that have no tiles yet, as in a file that was written by hand. Messages start with
 * a path in the file. */
bool sc_level_lay_paths(ScLevel *level, GError **error);
