#include "editor/play/actor-permissions.h"

#include "editor/exchange/import.h"
#include "model/file/disk.h"
#include "model/file/paths.h"

#include <string.h>

#define FOLDER_MODE 0700

/* A file of paths, each ended by a zero byte. */
static char *list_path(const char *path)
{
    g_autofree char *real = sc_path_real(path);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, real, -1);
    return g_build_filename(g_get_user_state_dir(), "sconce", "allowed", name, NULL);
}

GStrv sc_actor_permissions_find(const char *path)
{
    g_autofree char *list = list_path(path);
    g_autofree char *text = NULL;
    size_t size = 0;
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_file_get_contents(list, &text, &size, NULL);
    for (size_t at = 0; at < size; at += strlen(text + at) + 1) {
        if (g_path_is_absolute(text + at))
            g_strv_builder_add(paths, text + at);
    }
    return g_strv_builder_end(paths);
}

bool sc_actor_permissions_add(const char *path, GStrv allowed, GError **error)
{
    g_auto(GStrv) before = sc_actor_permissions_find(path);
    g_auto(GStrv) all = sc_import_allow_more((const char *const *)before, allowed);
    GString *text = g_string_new(NULL);
    for (GStrv each = all; *each != NULL; each++)
        g_string_append_c(g_string_append(text, *each), '\0');
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    g_autofree char *list = list_path(path);
    g_autofree char *folder = g_path_get_dirname(list);
    g_mkdir_with_parents(folder, FOLDER_MODE);
    return sc_disk_write(list, bytes, error);
}
