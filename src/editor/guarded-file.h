/* Opening and saving for an editor that has the file open for a long time: a change by another
 * program is noticed, and the version that a save replaces is kept.
 *
 * A stamp is a checksum of the file, so merely touching it is no change. */
#pragma once

#include "model/level.h"

#define SC_BACKUP_SUFFIX ".bak"

ScLevel *sc_guarded_open(const char *path, char **stamp, GError **error);

typedef struct {
    char *stamp;
    GError *backup_error; /* the level was saved, but its previous version could not be kept */
} ScSaved;

/* Fails with G_IO_ERROR_WRONG_ETAG, and writes nothing, if the file exists and no longer has the
 * stamp `expected`. NULL expects nothing. */
bool sc_guarded_save(const ScLevel *level, const char *path, const char *expected, ScSaved *saved,
                     GError **error);
void sc_saved_clear(ScSaved *saved);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScSaved, sc_saved_clear)
