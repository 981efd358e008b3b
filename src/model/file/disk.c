#include "model/file/disk.h"

#include "model/base/error.h"
#include "model/base/size-limits.h"
#include "model/file/paths.h"
#include "model/file/permissions.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define NEW_FILE_MODE 0666
#define PRIVATE_MODE 0600
#define MAX_BYTES ((size_t)SC_MAX_FILE_MEGABYTES * 1024 * 1024)
#define READ_STEP 4096
#define TEMPORARY_PREFIX ".sconce-save-"
#define TEMPORARY_PATTERN TEMPORARY_PREFIX "XXXXXX"

typedef struct {
    GBytes *contents;
    bool private;         /* until it has the permissions of `original` */
    const char *original; /* may be NULL */
    bool conditional;
    GBytes *expected;
} Writing;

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

bool sc_check_file_size(size_t size, GError **error)
{
    return size <= MAX_BYTES || sc_fail(error, SC_ERROR_UNSUPPORTED,
                                        _("a file cannot be over %d MB"), SC_MAX_FILE_MEGABYTES);
}

/* From here an int result is 0 or an errno value. This one stops just past the limit, since a pipe
 * or a device tells no size and may have no end. */
static int read_all(int file, size_t expected, char **data, size_t *size)
{
    for (size_t room = 0; *size <= MAX_BYTES;) {
        if (*size == room) {
            room = MIN(MAX(2 * room, expected + READ_STEP), MAX_BYTES + 1);
            char *larger = g_try_realloc(*data, room);
            if (larger == NULL)
                return ENOMEM;
            *data = larger;
        }
        const ssize_t count = read(file, *data + *size, room - *size);
        if (count < 0 && errno != EINTR)
            return errno;
        if (count == 0) {
            (*data)[*size] = '\0';
            break;
        }
        *size += MAX(count, 0);
    }
    return 0;
}

GBytes *sc_disk_read(const char *path, GError **error)
{
    const int file = g_open(path, O_RDONLY | O_CLOEXEC, 0);
    struct stat status = {0};
    int code = file < 0 || fstat(file, &status) != 0 ? errno : 0;
    g_autofree char *data = NULL;
    size_t size = 0;
    if (code == 0 && (size_t)status.st_size <= MAX_BYTES)
        code = read_all(file, status.st_size, &data, &size);
    if (file >= 0)
        close(file);
    if (code != 0) {
        set_errno_error(error, path, _("cannot be read"), code);
        return NULL;
    }
    if (!sc_check_file_size(data != NULL ? size : (size_t)status.st_size, error)) {
        sc_prefix_path(error, path);
        return NULL;
    }
    return g_bytes_new_take(g_realloc(g_steal_pointer(&data), size + 1), size);
}

/* GLib's own atomic write is not used: it resets permissions, and its messages name the temporary
 * file. */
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

/* A writer holds a lock on its temporary file, which ends with the process however that ends. */
static void remove_abandoned(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries != NULL && (name = g_dir_read_name(entries)) != NULL;) {
        if (!g_str_has_prefix(name, TEMPORARY_PREFIX) || strlen(name) != strlen(TEMPORARY_PATTERN))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        const int file = g_open(path, O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0);
        if (file < 0)
            continue;
        if (flock(file, LOCK_EX | LOCK_NB) == 0)
            g_unlink(path);
        close(file);
    }
}

/* Returns a locked file, or -1 with errno set. */
static int open_temporary(const char *folder, int mode, char **path)
{
    for (;;) {
        g_free(*path);
        *path = g_build_filename(folder, TEMPORARY_PATTERN, NULL);
        const int file = g_mkstemp_full(*path, O_WRONLY | O_CLOEXEC, mode);
        /* Until the lock is taken, another writer may remove the file as abandoned. */
        if (file < 0 || flock(file, LOCK_EX) != 0 || g_access(*path, F_OK) == 0)
            return file;
        close(file);
    }
}

static int rename_file(const char *from, const char *to)
{
    return g_rename(from, to) == 0 ? 0 : errno;
}

/* EEXIST if the target is not as expected. */
static int rename_if_unchanged(const char *temporary, const char *target, GBytes *expected)
{
    if (expected == NULL)
        return g_access(target, F_OK) == 0 ? EEXIST : rename_file(temporary, target);
    const int old = g_open(target, O_WRONLY | O_CLOEXEC | O_NONBLOCK, 0);
    if (old < 0)
        return errno == ENOENT ? EEXIST : errno;
    /* Not flock(), which a script may hold on the level while it runs a command. The file is read
     * by name, since the writer that this one waited for has replaced it. */
    fcntl(old, F_OFD_SETLKW, &(struct flock){.l_type = F_WRLCK});
    g_autoptr(GBytes) found = sc_disk_read(target, NULL);
    const int code =
        found != NULL && g_bytes_equal(found, expected) ? rename_file(temporary, target) : EEXIST;
    close(old);
    return code;
}

static int replace(const char *target, const Writing *writing)
{
    /* A rename would succeed on a read-only file. */
    if (g_access(target, W_OK) != 0 && errno != ENOENT)
        return errno;
    g_autofree char *folder = g_path_get_dirname(target);
    remove_abandoned(folder);
    g_autofree char *temporary = NULL;
    const int file =
        open_temporary(folder, writing->private ? PRIVATE_MODE : NEW_FILE_MODE, &temporary);
    if (file < 0)
        return errno;
    if (writing->original != NULL)
        sc_permissions_copy(writing->original, file);
    /* Closing can report a failed write, and the lock must outlast it. */
    const int second = fcntl(file, F_DUPFD_CLOEXEC, 0);
    int code = second < 0 ? errno : write_and_close(second, writing->contents, true);
    if (code == 0)
        code = writing->conditional ? rename_if_unchanged(temporary, target, writing->expected)
                                    : rename_file(temporary, target);
    close(file);
    if (code != 0)
        g_unlink(temporary);
    else
        flush_folder(folder);
    return code;
}

static int write_path(const char *path, Writing writing)
{
    GStatBuf status;
    const bool exists = g_stat(path, &status) == 0;
    if (!exists && errno != ENOENT)
        return errno;
    if (exists && !S_ISREG(status.st_mode)) {
        /* A pipe or a device is written to, never replaced. */
        const int file = g_open(path, O_WRONLY | O_CLOEXEC, 0);
        return file < 0 ? errno : write_and_close(file, writing.contents, false);
    }
    /* Even a link that leads to no file says where the file belongs. */
    g_autofree char *target =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? sc_path_real(path) : g_strdup(path);
    writing.private = exists;
    writing.original = exists ? target : NULL;
    return replace(target, &writing);
}

void sc_set_changed_error(GError **error, const char *path)
{
    g_set_error_literal(error, G_FILE_ERROR, SC_FILE_CHANGED,
                        _("was changed by another program meanwhile, and is left as it is"));
    sc_prefix_path(error, path);
}

static bool check_written(int code, const char *path, GError **error)
{
    if (code == EEXIST)
        sc_set_changed_error(error, path);
    else if (code != 0)
        set_errno_error(error, path, _("cannot be written"), code);
    return code == 0;
}

bool sc_disk_write(const char *path, GBytes *contents, GError **error)
{
    return check_written(write_path(path, (Writing){contents}), path, error);
}

bool sc_disk_write_over(const char *path, GBytes *expected, GBytes *contents, GError **error)
{
    const Writing writing = {contents, .conditional = true, .expected = expected};
    return check_written(write_path(path, writing), path, error);
}

bool sc_disk_write_copy(const char *path, GBytes *contents, const char *original, GError **error)
{
    const Writing writing = {contents, .private = true, .original = original};
    return check_written(replace(path, &writing), path, error);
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
