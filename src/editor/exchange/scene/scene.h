/* From a scene file to a level, in the process that calls it. Only the import's child does. */
#pragma once

#include "editor/exchange/import.h"
#include "editor/exchange/scene/notes.h"

/* How far the work has come, for another thread to watch. The integers are atomic. */
typedef struct {
    ScProgress *progress;
    int kilobytes_read; /* of the scene and the files that it names */
    int parsed;         /* whether the file has been read */
    /* For the importing thread alone: the path of each file that was read, to its digest. */
    GHashTable *files;
    GStrv refused; /* as in ScImport, when the import has failed; may be NULL */
} ScSceneStatus;

/* Messages have no path. Textures come without their pixels. */
ScImport *sc_scene_import(const char *path, const ScImportOptions *options, ScSceneStatus *status,
                          GError **error);

/* The rest is what the importers of scenes and of maps share. */

typedef struct {
    const char *name;
    ScBounds bounds; /* in cells; empty if nothing is placed */
    ScNotes *notes;
    float units_per_metre;
    bool has_grid; /* the level has its grid and its name already */
} ScSceneOutcome;

/* Whether a level can hold what lies there. */
bool sc_scene_check_bounds(ScBounds bounds, GError **error);
/* Names `level`, lays its grid and steals it. Fails if it holds nothing. */
ScImport *sc_scene_finish(ScLevel **level, const ScSceneOutcome *outcome,
                          const ScImportOptions *options, GError **error);
