/* Reads files and folders of models as pieces for the palette. */
#pragma once

#include "editor/progress.h"
#include "model/level.h"

typedef struct {
    GPtrArray *pieces;   /* ScLevel, each with one mesh, in order of their paths */
    GPtrArray *warnings; /* texts; a file that cannot be read is one */
} ScKit;

/* Looks into the folders inside a folder too. Of a model that a folder has in several formats, the
 * one that carries most is read. Fails when cancelled, or when no piece could be read. */
ScKit *sc_kit_read(const char *const *paths, float cell_size, ScProgress *progress, GError **error);
void sc_kit_free(ScKit *kit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScKit, sc_kit_free)
