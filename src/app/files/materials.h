/* Images, WADs and folders of them as materials, read in the background. */
#pragma once

#include "app/workspace/workspace.h"

/* The first becomes the current material. */
void sc_add_materials(ScWorkspace *workspace, const char *const *paths);
/* The same; and if there is only one, it goes on the face or the piece that a pick has met. */
void sc_add_materials_at(ScWorkspace *workspace, const char *const *paths, ScHit hit);
