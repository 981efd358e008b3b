#include "editor/guarded-file.h"

#include "editor/level-file.h"
#include "model/file/disk.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

static char *stamp_of(GBytes *contents)
{
    return g_compute_checksum_for_bytes(G_CHECKSUM_MD5, contents);
}

ScLevel *sc_guarded_open(const char *path, char **stamp, GError **error)
{
    g_autoptr(GBytes) contents = sc_disk_read(path, error);
    ScLevel *level = contents != NULL ? sc_level_from_file_bytes(contents, path, error) : NULL;
    if (level != NULL)
        *stamp = stamp_of(contents);
    return level;
}

static bool check_stamp(GBytes *contents, const char *path, const char *expected, GError **error)
{
    if (contents == NULL || expected == NULL)
        return true;
    g_autofree char *found = stamp_of(contents);
    if (g_str_equal(found, expected))
        return true;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG, _("was changed by another program"));
    sc_prefix_path(error, path);
    return false;
}

bool sc_guarded_save(const ScLevel *level, const char *path, const char *expected, ScSaved *saved,
                     GError **error)
{
    g_autoptr(GBytes) contents = sc_level_to_file_bytes(level, path, error);
    if (contents == NULL)
        return false;
    g_autoptr(GBytes) previous = NULL;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        previous = sc_disk_read(path, error);
        if (previous == NULL)
            return false;
    }
    if (!check_stamp(previous, path, expected, error) || !sc_disk_write(path, contents, error))
        return false;
    *saved = (ScSaved){.stamp = stamp_of(contents)};
    /* The backup comes second, so that the last room on a disk goes to the new work. Saving twice
     * in a row must not push the real previous version out. */
    if (previous != NULL && !g_bytes_equal(previous, contents)) {
        g_autofree char *backup = g_strconcat(path, SC_BACKUP_SUFFIX, NULL);
        sc_disk_write(backup, previous, &saved->backup_error);
    }
    return true;
}

void sc_saved_clear(ScSaved *saved)
{
    g_clear_pointer(&saved->stamp, g_free);
    g_clear_error(&saved->backup_error);
}
