/* Scene files (glTF, GLB, OBJ, FBX, PLY, DAE), Quake maps and games' own levels to levels.
 *
 * Assimp can crash on a damaged file, so the work is done by a child process: this same program,
 * started with SC_IMPORT_WORKER_COMMAND. */
#pragma once

#include "editor/exchange/import-options.h"
#include "editor/exchange/scene/input-file.h"
#include "editor/threads/progress.h"
#include "model/level/level.h"

#define SC_IMPORT_WORKER_COMMAND "--import-worker"
#define SC_IMPORT_HEAD_SIZE 8

typedef struct {
    ScLevel *level;        /* with decoded textures and absolute sources; may be stolen */
    GStrv warnings;        /* what was left out or changed; never NULL */
    GStrv warning_digests; /* one for each, which is the same in any language and for any count */
    float cell_size;       /* the one that was used */
    float width;           /* the source's longest side, in its own units */
    float proposed_cell_size; /* 0 when the scale looks right */
    bool lit;      /* an export of our own, whose colours a bake would light a second time */
    GVariant *rig; /* SC_RIG_TYPE, unchecked; NULL unless a character was asked for */
    /* sc_import() leaves neither of these NULL; an importer in the child may. */
    GStrv refused;      /* absolute paths of files that exist, but lie outside and were not read */
    GStrv color_layers; /* the names of the source's vertex-colour layers, if it has several */
    GBytes *original;   /* from the importer of a game's levels, in the child: the file */
} ScImport;

/* A map has 32 units in a cell, and is divided. Any other file is taken as it is, and its cell size
 * is left at 0, which gives 1, or that of the level that it was exported from. */
ScImportOptions sc_import_defaults(const char *path);
bool sc_import_is_map(const char *path);
/* 32 for a map; any other file is in metres. */
float sc_import_units_per_metre(const char *path);

/* Whether the numbers are in range. sc_import() checks this too. */
bool sc_import_check_options(const ScImportOptions *options, GError **error);

/* Blocks until the child is done, so the window calls it from a thread. Messages start with
 * `path`. */
ScImport *sc_import(const char *path, const ScImportOptions *wanted, ScProgress *progress,
                    GError **error);
/* The same. If it fails, `refusals` is set to what ScImport.refused would have held. */
ScImport *sc_import_or_refusals(const char *path, const ScImportOptions *wanted,
                                ScProgress *progress, GStrv *refusals, GError **error);
void sc_import_free(ScImport *import);
/* The paths of `allowed`, which may be NULL, and then those of `more`. */
GStrv sc_import_allow_more(const char *const *allowed, GStrv more);

typedef struct ScSource ScSource; /* in scene/source.h */

typedef struct {
    const char *suffix; /* in lower case, with its dot; it is also the importer's id */
    /* It has one of these two. The second is as sc_scene_import(), for a format that is no scene.
     * Messages have no path. */
    bool (*read)(ScSource *source, GBytes *file, GError **error);
    ScImport *(*import)(const char *path, const ScImportOptions *options, ScSceneStatus *status,
                        GError **error);
    /* Only for a game's own levels: tells them from other files with the suffix, by their first
     * SC_IMPORT_HEAD_SIZE bytes. Such a level takes no options and is not reloaded. It keeps its
     * file, for the exporter with the same suffix to patch. */
    bool (*is_game_level)(const uint8_t *head);
} ScImporter;

/* Ends with NULL. */
extern const ScImporter *const sc_importers[];

/* By the name's suffix, in any case; NULL if there is none. */
const ScImporter *sc_importer_for(const char *path);
bool sc_import_accepts(const char *path);
/* Looks into the file: see ScImporter.is_game_level. */
bool sc_import_is_game_level(const char *path);

/* The child. Any program that calls sc_import() first hands its arguments to this, which exits if
 * argv[1] is SC_IMPORT_WORKER_COMMAND, and otherwise returns. */
void sc_import_run_worker_if_asked(int argc, char **argv);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScImport, sc_import_free)
