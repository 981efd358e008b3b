/* The window's commands that make a prefab of the first selected group. */
#pragma once

#include "app/workspace/workspace.h"

void sc_add_selection_to_palette(ScWorkspace *workspace);
/* Asks for a file. */
void sc_save_selection_as_prefab(ScWorkspace *workspace);
