/* The files that a level was made of: which of them have changed, and what they hold now. */
#pragma once

#include "editor/threads/progress.h"
#include "model/level/level.h"

/* A source is an import that some record still belongs to, or a texture that was added from an
 * image file. Each of these gives their keys (ScKey). The second reads the files. */
GArray *sc_sources_list(const ScLevel *level);
GArray *sc_sources_changed(const ScLevel *level, ScProgress *progress);
/* The absolute path of each file that the sources were read from, once, in order. */
GStrv sc_sources_files(const ScLevel *level);
/* For display: its file's name, or its whole real path if that lies outside the level's `folder`,
 * which may be NULL. */
char *sc_source_title(const ScLevel *level, ScKey source, const char *folder);
/* Names the first of several and each one that lies outside, and counts the rest. */
char *sc_sources_title(const ScLevel *level, const GArray *keys, const char *folder);

/* One source as it is on disk. */
typedef struct {
    ScKey key;
    char *path;
    ScLevel *level;     /* of an import, or NULL */
    ScTexture *texture; /* of an image, or NULL */
} ScFreshSource;

typedef struct {
    GArray *sources;     /* ScFreshSource */
    GPtrArray *failures; /* why each of the others could not be read */
    GPtrArray *warnings; /* those that the last import of the source did not give */
    GPtrArray *refused;  /* the paths that the user would have to allow */
} ScReload;

/* Reads the sources with these keys again. `allowed` is as in ScImportOptions, and adds to what the
 * imports have. Fails only when cancelled. */
ScReload *sc_sources_read(const ScLevel *level, const GArray *keys, const char *const *allowed,
                          ScProgress *progress, GError **error);
void sc_reload_free(ScReload *reload);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScReload, sc_reload_free)
