#include "app/application/preferences.h"

#define FOLDER_MODE 0700
#define MAX_RECENT 10
#define MAX_SIZE 16384

static char *preferences_path(void)
{
    return g_build_filename(g_get_user_config_dir(), "sconce", "preferences.ini", NULL);
}

GKeyFile *sc_preferences_load(void)
{
    g_autofree char *path = preferences_path();
    GKeyFile *preferences = g_key_file_new();
    g_key_file_load_from_file(preferences, path, G_KEY_FILE_NONE, NULL);
    return preferences;
}

void sc_preferences_save(GKeyFile *preferences)
{
    g_autofree char *path = preferences_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;
    g_mkdir_with_parents(folder, FOLDER_MODE);
    if (!g_key_file_save_to_file(preferences, path, &error))
        g_printerr("sconce: %s\n", error->message);
}

/* A group's name cannot hold all that a path can. */
char *sc_preferences_group_for(const char *subject, const char *level_path)
{
    if (level_path == NULL)
        return NULL;
    g_autofree char *absolute = g_canonicalize_filename(level_path, NULL);
    g_autofree char *uri = g_filename_to_uri(absolute, NULL, NULL);
    return g_strconcat(subject, " ", uri, NULL);
}

int sc_preferences_size(GKeyFile *preferences, const char *group, const char *key, int fallback)
{
    const int size = g_key_file_get_integer(preferences, group, key, NULL);
    return size > 0 && size <= MAX_SIZE ? size : fallback;
}

/* Paths are kept as URIs, since a key file holds only UTF-8. */
static GStrv recent_uris(GKeyFile *preferences)
{
    GStrv uris = g_key_file_get_string_list(preferences, "files", "recent", NULL, NULL);
    return uris != NULL ? uris : g_new0(char *, 1);
}

GStrv sc_recent_levels(void)
{
    g_autoptr(GKeyFile) preferences = sc_preferences_load();
    g_auto(GStrv) uris = recent_uris(preferences);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (size_t i = 0; uris[i] != NULL; i++) {
        g_autofree char *path = g_filename_from_uri(uris[i], NULL, NULL);
        if (path != NULL && g_file_test(path, G_FILE_TEST_EXISTS))
            g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

void sc_recent_levels_add(const char *path)
{
    g_autoptr(GKeyFile) preferences = sc_preferences_load();
    g_auto(GStrv) older = recent_uris(preferences);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *uri = g_filename_to_uri(absolute, NULL, NULL);
    const char *uris[MAX_RECENT] = {uri};
    size_t count = 1;
    for (size_t i = 0; older[i] != NULL && count < MAX_RECENT; i++) {
        if (!g_str_equal(older[i], uri))
            uris[count++] = older[i];
    }
    g_key_file_set_string_list(preferences, "files", "recent", uris, count);
    sc_preferences_save(preferences);
}
