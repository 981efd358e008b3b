/* Reads the files that an import is made of. */
#pragma once

#include "editor/threads/progress.h"
#include "model/base/error.h"

/* How far the work has come, for another thread to watch. The integers are atomic. */
typedef struct {
    ScProgress *progress;
    int kilobytes_read; /* of the scene and the files that it names */
    int parsed;         /* whether the file has been read */
    /* For the importing thread alone: the path of each file that was read, to its digest. */
    GHashTable *files;
    GStrv refused; /* as in ScImport, when the import has failed; may be NULL */
} ScSceneStatus;

/* Refuses an empty file and a Git LFS pointer. Messages have no path. */
GBytes *sc_input_file_read(ScSceneStatus *status, const char *path, GError **error);
