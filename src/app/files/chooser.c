#include "app/files/chooser.h"

#include "app/application/preferences.h"
#include "app/widgets/question.h"
#include "editor/exchange/height-map.h"
#include "editor/exchange/import.h"
#include "model/file/disk.h"
#include "model/file/level-json.h"

#include <glib/gi18n.h>

#define CHOSEN_KEY "sc-chosen"

typedef struct {
    ScWorkspace *workspace;
    ScFileRequest choice;
    GStrv paths;
} Request;

/* Levels, scenes and exports tend to live in different folders, so each has its own memory. */
static const char *folder_key(ScFileKinds kinds)
{
    if ((kinds & SC_FILES_LEVELS) != 0)
        return "level-folder";
    return kinds == SC_FILES_EXPORTS ? "export-folder" : "source-folder";
}

static void remember_folder(ScFileKinds kinds, const char *path)
{
    g_autoptr(GKeyFile) preferences = sc_preferences_load();
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *uri = g_filename_to_uri(folder, NULL, NULL);
    g_key_file_set_string(preferences, "files", folder_key(kinds), uri);
    sc_preferences_save(preferences);
}

static GFile *starting_folder(const ScWorkspace *workspace, ScFileKinds kinds)
{
    g_autoptr(GKeyFile) preferences = sc_preferences_load();
    g_autofree char *uri = g_key_file_get_string(preferences, "files", folder_key(kinds), NULL);
    g_autoptr(GFile) remembered = uri != NULL ? g_file_new_for_uri(uri) : NULL;
    const char *path = sc_document_path(sc_workspace_document(workspace));
    const bool beside_level = path != NULL && (kinds & SC_FILES_LEVELS) != 0;
    if (!beside_level && remembered != NULL && g_file_query_exists(remembered, NULL))
        return g_steal_pointer(&remembered);
    g_autofree char *folder = path != NULL ? g_path_get_dirname(path) : g_get_current_dir();
    return g_file_new_for_path(folder);
}

static void answer(Request *request, bool accepted)
{
    ScWorkspace *workspace = request->workspace;
    if (sc_workspace_window(workspace) != NULL && accepted) {
        remember_folder(request->choice.kinds, request->paths[0]);
        request->choice.chosen(workspace, (const char *const *)request->paths);
    } else if (request->choice.cancelled != NULL) {
        request->choice.cancelled(workspace);
    }
    g_strfreev(request->paths);
    g_object_unref(workspace);
    g_free(request);
}

static void on_replace_answered(Request *request, const char *response)
{
    answer(request, g_str_equal(response, "replace"));
}

/* The chooser asked about the name as it was typed, and not about this one. */
static void ask_to_replace(Request *request)
{
    g_autofree char *name = g_filename_display_basename(request->paths[0]);
    g_autofree char *body = g_strdup_printf(_("“%s” already exists."), name);
    const ScAnswer answers[] = {
        {"close", _("_Cancel")},
        {"replace", _("_Replace"), SC_ANSWER_DESTRUCTIVE},
        {0},
    };
    GObject *dialog =
        sc_ask(sc_workspace_window(request->workspace), _("Replace the File?"), body, answers);
    g_signal_connect_swapped(dialog, "response", G_CALLBACK(on_replace_answered), request);
}

static GStrv chosen_paths(GtkFileChooser *chooser)
{
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        if (g_file_peek_path(file) != NULL)
            g_strv_builder_add(paths, g_file_peek_path(file));
    }
    return g_strv_builder_end(paths);
}

static void on_response(GtkFileChooserNative *chooser, int response, Request *request)
{
    if (response == GTK_RESPONSE_ACCEPT)
        request->paths = chosen_paths(GTK_FILE_CHOOSER(chooser));
    g_object_unref(chooser);
    const bool accepted = request->paths != NULL && request->paths[0] != NULL;
    const char *suffix = request->choice.save_suffix;
    if (accepted && suffix != NULL && !sc_path_has_suffix(request->paths[0], suffix)) {
        g_autofree char *typed = request->paths[0];
        request->paths[0] = g_strconcat(typed, suffix, NULL);
        if (g_file_test(request->paths[0], G_FILE_TEST_EXISTS)) {
            ask_to_replace(request);
            return;
        }
    }
    answer(request, accepted);
}

static const char *filter_name(ScFileKinds kinds)
{
    if (kinds == (SC_FILES_LEVELS | SC_FILES_SCENES))
        return _("Levels and scenes");
    if (kinds == (SC_FILES_SCENES | SC_FILES_PREFABS))
        return _("Models and prefabs");
    if (kinds == (SC_FILES_IMAGES | SC_FILES_WADS))
        return _("Images and WADs");
    switch (kinds) {
    case SC_FILES_PREFABS:
        return _("Sconce prefabs");
    case SC_FILES_LEVELS:
        return _("Sconce levels");
    case SC_FILES_SCENES:
        return _("3D scenes and models");
    case SC_FILES_EXPORTS:
        return _("Exports in this format");
    case SC_FILES_FGDS:
        return _("FGD files");
    case SC_FILES_WADS:
        return _("WAD files");
    case SC_FILES_IMAGES:
        return _("Images");
    default:
        return _("JSON files");
    }
}

static void add_filters(GtkFileChooser *chooser, const ScFileRequest *choice)
{
    const ScFileKinds kinds = choice->kinds;
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, filter_name(kinds));
    if ((kinds & (SC_FILES_LEVELS | SC_FILES_PREFABS)) != 0)
        gtk_file_filter_add_suffix(filter, &SC_LEVEL_SUFFIX[1]);
    for (size_t i = 0; (kinds & SC_FILES_SCENES) != 0 && sc_importers[i] != NULL; i++)
        gtk_file_filter_add_suffix(filter, sc_importers[i]->suffix + 1);
    for (size_t i = 0; (kinds & SC_FILES_HEIGHT_MAPS) != 0 && sc_height_map_suffixes[i] != NULL;
         i++)
        gtk_file_filter_add_suffix(filter, sc_height_map_suffixes[i] + 1);
    if ((kinds & SC_FILES_EXPORTS) != 0)
        gtk_file_filter_add_suffix(filter, choice->save_suffix + 1);
    if ((kinds & SC_FILES_IMAGES) != 0)
        gtk_file_filter_add_pixbuf_formats(filter);
    if ((kinds & SC_FILES_JSON) != 0)
        gtk_file_filter_add_suffix(filter, "json");
    if ((kinds & SC_FILES_FGDS) != 0)
        gtk_file_filter_add_suffix(filter, "fgd");
    if ((kinds & SC_FILES_WADS) != 0)
        gtk_file_filter_add_suffix(filter, "wad");
    gtk_file_chooser_add_filter(chooser, filter);

    g_autoptr(GtkFileFilter) everything = gtk_file_filter_new();
    gtk_file_filter_set_name(everything, _("All files"));
    gtk_file_filter_add_pattern(everything, "*");
    gtk_file_chooser_add_filter(chooser, everything);
}

static GtkFileChooser *new_chooser(GtkWindow *parent, const ScFileRequest *choice, GFile *folder)
{
    GtkFileChooserAction action = GTK_FILE_CHOOSER_ACTION_OPEN;
    if (choice->save_suffix != NULL)
        action = GTK_FILE_CHOOSER_ACTION_SAVE;
    else if (choice->kinds == SC_FILES_FOLDERS)
        action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER;
    GtkFileChooserNative *native =
        gtk_file_chooser_native_new(choice->title, parent, action, NULL, NULL);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(native);
    gtk_file_chooser_set_select_multiple(chooser, choice->several);
    if (choice->kinds != SC_FILES_FOLDERS)
        add_filters(chooser, choice);
    gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(native), TRUE);
    return chooser;
}

void sc_choose_file(ScWorkspace *workspace, const ScFileRequest *choice)
{
    g_autoptr(GFile) folder = starting_folder(workspace, choice->kinds);
    GtkFileChooser *chooser = new_chooser(sc_workspace_window(workspace), choice, folder);
    if (choice->save_suffix != NULL) {
        g_autofree char *title =
            choice->save_name != NULL ? g_strdup(choice->save_name) : sc_workspace_title(workspace);
        g_strdelimit(title, "/", '-');
        g_autofree char *name = g_strconcat(title, choice->save_suffix, NULL);
        gtk_file_chooser_set_current_name(chooser, name);
    }
    Request *request = g_new0(Request, 1);
    *request = (Request){g_object_ref(workspace), *choice};
    g_signal_connect(chooser, "response", G_CALLBACK(on_response), request);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static void on_response_for_dialog(GtkFileChooser *chooser, int response, GtkWindow *dialog)
{
    const ScChosenForDialogFunc *chosen = g_object_get_data(G_OBJECT(chooser), CHOSEN_KEY);
    g_auto(GStrv) paths = response == GTK_RESPONSE_ACCEPT ? chosen_paths(chooser) : NULL;
    if (paths != NULL && paths[0] != NULL)
        (*chosen)(dialog, paths[0]);
    g_object_unref(chooser);
}

void sc_choose_for_dialog(GtkWindow *dialog, const char *title, ScFileKinds kinds,
                          const char *folder, ScChosenForDialogFunc chosen)
{
    g_autoptr(GFile) start = g_file_new_for_path(folder);
    GtkFileChooser *chooser = new_chooser(dialog, &(ScFileRequest){title, kinds}, start);
    g_object_set_data_full(G_OBJECT(chooser), CHOSEN_KEY, g_memdup2(&chosen, sizeof chosen),
                           g_free);
    g_signal_connect_object(chooser, "response", G_CALLBACK(on_response_for_dialog), dialog, 0);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}
