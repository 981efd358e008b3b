/* From a scene file to a level, in the process that calls it. Only the import's child does. */
#pragma once

#include "editor/exchange/import.h"

/* How far the work has come, for another thread to watch. The integers are atomic. */
typedef struct {
    ScProgress *progress;
    int kilobytes_read; /* of the scene and the files that Assimp asked for */
    int parsed;         /* whether Assimp is done */
} ScSceneStatus;

/* `options->cell_size` must not be 0. Messages have no path. Textures come without their pixels. */
ScImport *sc_scene_import(const char *path, const ScImportOptions *options, ScSceneStatus *status,
                          GError **error);
