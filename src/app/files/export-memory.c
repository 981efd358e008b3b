#include "app/files/export-memory.h"

#include "app/application/preferences.h"

#define UNSAVED_GROUP "export"
/* A GKeyFile on the workspace, for as long as that level is open. */
#define UNSAVED_KEY "unsaved-export"

static char *group_of(const ScWorkspace *workspace)
{
    return sc_preferences_group_for("export", sc_document_path(sc_workspace_document(workspace)));
}

static void store(GKeyFile *file, const char *group, const char *path, ScExportOptions options)
{
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    g_key_file_set_string(file, group, "file", uri);
    g_key_file_set_boolean(file, group, "merge", options.merge);
    g_key_file_set_boolean(file, group, "atlas", options.atlas);
    g_key_file_set_boolean(file, group, "lights", options.punctual_lights);
    g_key_file_set_uint64(file, group, "scenario", options.scenario);
    g_key_file_set_boolean(file, group, "reduce", options.reduce);
    g_key_file_set_double(file, group, "light-error", options.light_error);
    g_key_file_set_double(file, group, "shape-error", options.shape_error);
    g_key_file_set_string(file, group, "platform", sc_export_target_word(options.target));
}

static char *fetch(GKeyFile *file, const char *group, ScExportOptions *options)
{
    g_autofree char *uri = g_key_file_get_string(file, group, "file", NULL);
    options->merge = g_key_file_get_boolean(file, group, "merge", NULL);
    options->atlas = g_key_file_get_boolean(file, group, "atlas", NULL);
    options->punctual_lights = g_key_file_get_boolean(file, group, "lights", NULL);
    options->scenario = (ScId)g_key_file_get_uint64(file, group, "scenario", NULL);
    options->reduce = g_key_file_get_boolean(file, group, "reduce", NULL);
    options->light_error = (float)g_key_file_get_double(file, group, "light-error", NULL);
    options->shape_error = (float)g_key_file_get_double(file, group, "shape-error", NULL);
    g_autofree char *platform = g_key_file_get_string(file, group, "platform", NULL);
    if (platform != NULL)
        sc_export_target_parse(platform, &options->target);
    return uri != NULL ? g_filename_from_uri(uri, NULL, NULL) : NULL;
}

static void forget_unsaved(ScWorkspace *workspace, const ScChange *change)
{
    if (change != NULL && change->key_count != 0)
        return;
    g_object_set_data(G_OBJECT(workspace), UNSAVED_KEY, NULL);
    g_signal_handlers_disconnect_by_func(sc_workspace_document(workspace), forget_unsaved,
                                         workspace);
}

void sc_export_remember(ScWorkspace *workspace, const char *path, ScExportOptions options)
{
    forget_unsaved(workspace, NULL);
    g_autofree char *group = group_of(workspace);
    if (group == NULL) {
        GKeyFile *unsaved = g_key_file_new();
        store(unsaved, UNSAVED_GROUP, path, options);
        g_object_set_data_full(G_OBJECT(workspace), UNSAVED_KEY, unsaved,
                               (GDestroyNotify)g_key_file_unref);
        g_signal_connect_object(sc_workspace_document(workspace), "changed",
                                G_CALLBACK(forget_unsaved), workspace, G_CONNECT_SWAPPED);
        return;
    }
    g_autoptr(GKeyFile) preferences = sc_preferences_load();
    store(preferences, group, path, options);
    sc_preferences_save(preferences);
}

char *sc_export_recall(const ScWorkspace *workspace, ScExportOptions *options)
{
    *options = (ScExportOptions){0};
    GKeyFile *unsaved = g_object_get_data(G_OBJECT(workspace), UNSAVED_KEY);
    if (unsaved != NULL)
        return fetch(unsaved, UNSAVED_GROUP, options);
    g_autofree char *group = group_of(workspace);
    g_autoptr(GKeyFile) preferences = sc_preferences_load();
    return group != NULL ? fetch(preferences, group, options) : NULL;
}
