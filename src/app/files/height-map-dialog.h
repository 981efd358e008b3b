/* Asks how high a height map is, and imports it. */
#pragma once

#include "app/workspace/workspace.h"

void sc_import_height_map(ScWorkspace *workspace, const char *path);
