#include "editor/exchange/scene/input-file.h"

#include "editor/exchange/provenance.h"
#include "model/file/disk.h"
#include "model/file/json.h"

#include <glib/gi18n.h>
#include <string.h>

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
    g_hash_table_insert(status->files, g_strdup(path), sc_file_digest(bytes));
    if (g_bytes_get_size(bytes) == 0)
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID, _("the file is empty"));
    else if (sc_check_not_lfs_pointer(bytes, error))
        return g_steal_pointer(&bytes);
    return NULL;
}
