#include "editor/files/guarded-file.h"

#include "editor/files/level-file.h"
#include "model/file/disk.h"
#include "model/file/level-json.h"
#include "model/file/paths.h"

#include <string.h>

char *sc_stamp_of(GBytes *contents)
{
    return g_compute_checksum_for_bytes(G_CHECKSUM_MD5, contents);
}

ScLevel *sc_guarded_open(const char *path, char **stamp, GError **error)
{
    g_autoptr(GBytes) contents = sc_disk_read(path, error);
    ScLevel *level = contents != NULL ? sc_level_from_file_bytes(contents, path, error) : NULL;
    if (level != NULL)
        *stamp = sc_stamp_of(contents);
    return level;
}

bool sc_read_previous(const char *path, GBytes **contents, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    *contents = sc_disk_read(path, error);
    return *contents != NULL;
}

bool sc_write_backup(const char *path, GBytes *previous, GError **error)
{
    g_autofree char *backup = g_strconcat(path, SC_BACKUP_SUFFIX, NULL);
    return sc_disk_write_copy(backup, previous, path, error);
}

static bool check_stamp(GBytes *contents, const char *path, const char *expected, GError **error)
{
    if (contents == NULL || expected == NULL)
        return true;
    g_autofree char *found = sc_stamp_of(contents);
    if (g_str_equal(found, expected))
        return true;
    sc_set_changed_error(error, path);
    return false;
}

/* Beside the real file, from where its sources are found. */
static char *stem_of(const char *path)
{
    char *stem = sc_path_real(path);
    if (sc_path_has_suffix(stem, SC_LEVEL_SUFFIX))
        stem[strlen(stem) - strlen(SC_LEVEL_SUFFIX)] = '\0';
    return stem;
}

bool sc_keep_older_format(const char *path, GBytes *previous, GError **error)
{
    const int version = previous != NULL ? sc_level_json_version(previous) : 0;
    if (version == 0 || version == SC_FORMAT_VERSION)
        return true;
    g_autofree char *stem = stem_of(path);
    for (guint number = 1;; number++) {
        g_autofree char *kept =
            number == 1 ? g_strdup_printf("%s.v%d%s", stem, version, SC_LEVEL_SUFFIX)
                        : g_strdup_printf("%s.v%d-%u%s", stem, version, number, SC_LEVEL_SUFFIX);
        if (!g_file_test(kept, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            return sc_disk_write_copy(kept, previous, path, error);
        g_autoptr(GBytes) there = NULL;
        if (sc_read_previous(kept, &there, NULL) && there != NULL && g_bytes_equal(there, previous))
            return true;
    }
}

bool sc_guarded_save(const ScLevel *level, const char *path, const char *expected, ScSaved *saved,
                     GError **error)
{
    g_autoptr(GBytes) contents = sc_level_to_file_bytes(level, path, error);
    g_autoptr(GBytes) previous = NULL;
    if (contents == NULL || !sc_read_previous(path, &previous, error) ||
        !check_stamp(previous, path, expected, error) ||
        !sc_keep_older_format(path, previous, error) ||
        !sc_disk_write_over(path, previous, contents, error))
        return false;
    *saved = (ScSaved){.stamp = sc_stamp_of(contents)};
    /* The backup comes second, so that the last room on a disk goes to the new work. Saving twice
     * in a row must not push the real previous version out. */
    if (previous != NULL && !g_bytes_equal(previous, contents))
        sc_write_backup(path, previous, &saved->backup_error);
    return true;
}

char *sc_other_version_path(const char *path)
{
    g_autofree char *stem = stem_of(path);
    for (guint number = 1;; number++) {
        g_autofree char *other = g_strdup_printf("%s.other-%u%s", stem, number, SC_LEVEL_SUFFIX);
        if (!g_file_test(other, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            return g_steal_pointer(&other);
    }
}

bool sc_guarded_overwrite(const ScLevel *level, const char *path, ScSaved *saved, GError **error)
{
    g_autoptr(GBytes) contents = sc_level_to_file_bytes(level, path, error);
    g_autoptr(GBytes) previous = NULL;
    if (contents == NULL || !sc_read_previous(path, &previous, error))
        return false;
    g_autofree char *other = previous != NULL ? sc_other_version_path(path) : NULL;
    if ((other != NULL && !sc_disk_write_copy(other, previous, path, error)) ||
        !sc_disk_write_over(path, previous, contents, error))
        return false;
    *saved = (ScSaved){.stamp = sc_stamp_of(contents), .other_version = g_steal_pointer(&other)};
    return true;
}

void sc_saved_clear(ScSaved *saved)
{
    g_clear_pointer(&saved->stamp, g_free);
    g_clear_pointer(&saved->other_version, g_free);
    g_clear_error(&saved->backup_error);
}
