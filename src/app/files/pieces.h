/* Adding pieces to the palette, as a job of the window. */
#pragma once

#include "app/workspace/workspace.h"

/* Each path is a model, a prefab or a folder of them. All that can be read are added in one undo
 * step. */
void sc_add_pieces(ScWorkspace *workspace, const char *const *paths);
