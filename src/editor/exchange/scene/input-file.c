#include "editor/exchange/scene/input-file.h"

#include "model/file/disk.h"

#include <glib/gi18n.h>
#include <string.h>

#define LFS_POINTER_START "version https://git-lfs"

GBytes *sc_input_file_read(ScSceneStatus *status, const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) bytes = sc_disk_read(path, &cause);
    if (bytes == NULL) {
        g_autofree char *shown = g_filename_display_name(path);
        const size_t skipped = g_str_has_prefix(cause->message, shown) ? strlen(shown) + 2 : 0;
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, cause->message + skipped);
        return NULL;
    }
    g_atomic_int_add(&status->kilobytes_read, (int)(g_bytes_get_size(bytes) / 1024));
    const char *start = g_bytes_get_region(bytes, strlen(LFS_POINTER_START), 0, 1);
    if (g_bytes_get_size(bytes) == 0)
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, _("the file is empty"));
    else if (start != NULL && memcmp(start, LFS_POINTER_START, strlen(LFS_POINTER_START)) == 0)
        g_set_error_literal(
            error, SC_ERROR, SC_ERROR_INVALID,
            _("this is only a Git LFS pointer; fetch the file with “git lfs pull”"));
    else
        return g_steal_pointer(&bytes);
    return NULL;
}
