/* Reads files and folders of models and prefabs for the palette. */
#pragma once

#include "editor/threads/progress.h"
#include "model/level/level.h"

typedef struct {
    GPtrArray *pieces;   /* ScLevel, each with one mesh, in order of their paths */
    GPtrArray *prefabs;  /* ScLevel, as sc_prefab_file_open() gives them */
    GPtrArray *warnings; /* texts; a file that cannot be read is one */
    GStrv refused;       /* as in ScImport */
} ScKit;

/* Looks into the folders inside a folder too. Of a model that a folder has in several formats, the
 * one that carries most is read. The pieces may use any file in a folder
 * among `paths`, and those in `allowed`, which may be NULL. Fails when cancelled, or when nothing
 * could be read and no file was refused. */
ScKit *sc_kit_read(const char *const *paths, const char *const *allowed, float cell_size,
                   ScProgress *progress, GError **error);
void sc_kit_free(ScKit *kit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScKit, sc_kit_free)
