/* Reads the files that an import is made of. */
#pragma once

#include "editor/exchange/scene/scene.h"

/* Refuses an empty file and a Git LFS pointer. Messages have no path. */
GBytes *sc_input_file_read(ScSceneStatus *status, const char *path, GError **error);
