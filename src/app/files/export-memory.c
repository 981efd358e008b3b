#include "app/files/export-memory.h"

#include "app/application/preferences.h"

#define UNSAVED_GROUP "export"

/* NULL for a level without a file. A group's name cannot hold all that a path can. */
static char *group_of(const ScWorkspace *workspace)
{
    const char *path = sc_document_path(workspace->document);
    if (path == NULL)
        return NULL;
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *uri = g_filename_to_uri(absolute, NULL, NULL);
    return g_strconcat("export ", uri, NULL);
}

static void store(GKeyFile *file, const char *group, const char *path, ScExportOptions options)
{
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    g_key_file_set_string(file, group, "file", uri);
    g_key_file_set_boolean(file, group, "merge", options.merge);
    g_key_file_set_boolean(file, group, "lights", options.punctual_lights);
}

static char *fetch(GKeyFile *file, const char *group, ScExportOptions *options)
{
    g_autofree char *uri = g_key_file_get_string(file, group, "file", NULL);
    options->merge = g_key_file_get_boolean(file, group, "merge", NULL);
    options->punctual_lights = g_key_file_get_boolean(file, group, "lights", NULL);
    return uri != NULL ? g_filename_from_uri(uri, NULL, NULL) : NULL;
}

void sc_export_remember(ScWorkspace *workspace, const char *path, ScExportOptions options)
{
    g_clear_pointer(&workspace->unsaved_export, g_key_file_unref);
    g_autofree char *group = group_of(workspace);
    if (group == NULL) {
        workspace->unsaved_export = g_key_file_new();
        store(workspace->unsaved_export, UNSAVED_GROUP, path, options);
        return;
    }
    g_autoptr(GKeyFile) preferences = sc_preferences_load();
    store(preferences, group, path, options);
    sc_preferences_save(preferences);
}

char *sc_export_recall(const ScWorkspace *workspace, ScExportOptions *options)
{
    *options = (ScExportOptions){0};
    if (workspace->unsaved_export != NULL)
        return fetch(workspace->unsaved_export, UNSAVED_GROUP, options);
    g_autofree char *group = group_of(workspace);
    g_autoptr(GKeyFile) preferences = sc_preferences_load();
    return group != NULL ? fetch(preferences, group, options) : NULL;
}
