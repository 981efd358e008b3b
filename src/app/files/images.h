/* Image files as textures, read in the background. */
#pragma once

#include "app/workspace/workspace.h"

/* Selected brushes get it as a material, objects as a sprite, and materials as their texture. */
void sc_choose_image_for_selection(ScWorkspace *workspace);
