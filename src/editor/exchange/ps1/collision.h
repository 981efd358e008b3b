/* The collision mesh of a PlayStation's level, and the columns that find its faces. */
#pragma once

#include "editor/exchange/ps1/level-file.h"

/* The mesh must have no more than SPS_NONE points and triangles. */
void sc_ps1_add_collision(ScPs1File *file);
