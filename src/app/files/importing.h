/* Importing a scene: it is read once to learn its size, and again if the user changes the options.
 * If that brings new warnings, the dialog comes back with them. */
#pragma once

#include "app/workspace/workspace.h"

/* Imports the first path. */
void sc_import_scene(ScWorkspace *workspace, const char *const *paths);
