#include "model/file/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NEW_FILE_MODE 0666
#define PERMISSION_BITS 0777

void sc_prefix_path(GError **error, const char *path)
{
    g_autofree char *shown = g_filename_display_name(path);
    g_prefix_error(error, "%s: ", shown);
}

static void set_errno_error(GError **error, const char *path, const char *action, int code)
{
    g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(code), "%s: %s", action,
                g_strerror(code));
    sc_prefix_path(error, path);
}

GBytes *sc_disk_read(const char *path, GError **error)
{
    GStatBuf status;
    int code = g_stat(path, &status) != 0 || g_access(path, R_OK) != 0 ? errno : 0;
    if (code == 0 && S_ISDIR(status.st_mode))
        code = EISDIR;
    if (code != 0) {
        set_errno_error(error, path, _("cannot be read"), code);
        return NULL;
    }
    char *contents = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &contents, &size, error))
        return NULL;
    return g_bytes_new_take(contents, size);
}

/* From here an int result is 0 or an errno value. GLib's own atomic write is not used: it resets
 * permissions, and its messages name the temporary file. */
static int write_and_close(int file, GBytes *contents, bool flush)
{
    size_t left = 0;
    const char *data = g_bytes_get_data(contents, &left);
    int code = 0;
    while (left > 0 && code == 0) {
        const ssize_t written = write(file, data, left);
        if (written < 0) {
            code = errno == EINTR ? 0 : errno;
            continue;
        }
        data += written;
        left -= written;
    }
    if (code == 0 && flush && g_fsync(file) != 0)
        code = errno;
    if (close(file) != 0 && code == 0)
        code = errno;
    return code;
}

/* Makes the rename last. Some file systems cannot, and the file is whole either way. */
static void flush_folder(const char *folder)
{
    const int file = g_open(folder, O_RDONLY | O_CLOEXEC, 0);
    if (file < 0)
        return;
    g_fsync(file);
    close(file);
}

static int replace(const char *target, const GStatBuf *existing, GBytes *contents)
{
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *temporary = g_build_filename(folder, ".sconce-save-XXXXXX", NULL);
    const int file = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    if (file < 0)
        return errno;
    if (existing != NULL)
        fchmod(file, existing->st_mode & PERMISSION_BITS);
    int code = write_and_close(file, contents, true);
    if (code == 0 && g_rename(temporary, target) != 0)
        code = errno;
    if (code != 0)
        g_unlink(temporary);
    else
        flush_folder(folder);
    return code;
}

/* `path` leads to no file, but may be a symbolic link that says where the file belongs. */
static int create(const char *path, GBytes *contents)
{
    g_autofree char *link = g_file_read_link(path, NULL);
    if (link == NULL)
        return replace(path, NULL, contents);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *beside = g_build_filename(folder, link, NULL);
    return create(g_path_is_absolute(link) ? link : beside, contents);
}

static int write_path(const char *path, GBytes *contents)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return errno == ENOENT ? create(path, contents) : errno;
    if (!S_ISREG(status.st_mode)) {
        /* A pipe or a device is written to, never replaced. */
        const int file = g_open(path, O_WRONLY | O_CLOEXEC, 0);
        return file < 0 ? errno : write_and_close(file, contents, false);
    }
    /* A rename would succeed on a read-only file. */
    if (g_access(path, W_OK) != 0)
        return errno;
    g_autofree char *target = realpath(path, NULL);
    return target == NULL ? errno : replace(target, &status, contents);
}

bool sc_disk_write(const char *path, GBytes *contents, GError **error)
{
    const int code = write_path(path, contents);
    if (code != 0)
        set_errno_error(error, path, _("cannot be written"), code);
    return code == 0;
}

bool sc_path_has_suffix(const char *path, const char *suffix)
{
    const size_t length = strlen(path);
    return length >= strlen(suffix) &&
           g_ascii_strcasecmp(path + length - strlen(suffix), suffix) == 0;
}

char *sc_path_stem(const char *path)
{
    char *name = g_filename_display_basename(path);
    char *dot = strrchr(name, '.');
    if (dot != NULL && dot != name)
        *dot = '\0';
    return name;
}

static GStrv absolute_parts(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_strsplit(g_path_skip_root(absolute), G_DIR_SEPARATOR_S, -1);
}

char *sc_path_relative_to(const char *path, const char *folder)
{
    g_auto(GStrv) to = absolute_parts(path);
    g_auto(GStrv) from = absolute_parts(folder);
    size_t shared = 0;
    while (to[shared] != NULL && g_strcmp0(to[shared], from[shared]) == 0)
        shared++;
    GString *relative = g_string_new(NULL);
    for (size_t i = shared; from[i] != NULL; i++)
        g_string_append(relative, "../");
    g_autofree char *rest = g_strjoinv("/", to + shared);
    g_string_append(relative, rest);
    return g_string_free(relative, FALSE);
}
