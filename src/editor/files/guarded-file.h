/* Opening and saving for an editor that has the file open for a long time: a change by another
 * program is noticed, and the version that a save replaces is kept.
 *
 * A stamp is a checksum of the file, so merely touching it is no change. */
#pragma once

#include "model/level/level.h"

#define SC_BACKUP_SUFFIX ".bak"

char *sc_stamp_of(GBytes *contents);
ScLevel *sc_guarded_open(const char *path, char **stamp, GError **error);

typedef struct {
    char *stamp;
    GError *backup_error; /* the level was saved, but its previous version could not be kept */
    char *other_version;  /* where an overwritten version was kept, or NULL */
} ScSaved;

/* Fails with SC_FILE_CHANGED, and writes nothing, if the file exists and no longer has the
 * stamp `expected`. NULL expects nothing. */
bool sc_guarded_save(const ScLevel *level, const char *path, const char *expected, ScSaved *saved,
                     GError **error);
/* Saves over another program's version, if that can first be kept under a name of its own. */
bool sc_guarded_overwrite(const ScLevel *level, const char *path, ScSaved *saved, GError **error);
/* That name, which no file has yet. */
char *sc_other_version_path(const char *path);
void sc_saved_clear(ScSaved *saved);

/* What a write to `path` would replace. Leaves `contents` alone if that is no regular file. */
bool sc_read_previous(const char *path, GBytes **contents, GError **error);
/* If `previous` is a level of an earlier format version, which an earlier Sconce could still open,
 * keeps it beside `path` as NAME.v1.sconce. */
bool sc_keep_older_format(const char *path, GBytes *previous, GError **error);
/* The backup has the permissions of the file at `path`. */
bool sc_write_backup(const char *path, GBytes *previous, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScSaved, sc_saved_clear)
