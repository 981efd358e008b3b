/* The File and Level menus. */
#include "app/actions/actions.h"
#include "app/classes/classes-dialog.h"
#include "app/classes/loading.h"
#include "app/files/chooser.h"
#include "app/files/exporting.h"
#include "app/files/importing.h"
#include "app/files/level-switch.h"
#include "app/files/opening.h"
#include "app/files/pieces.h"
#include "app/files/recovery.h"
#include "app/files/reloading.h"
#include "app/files/saving.h"
#include "app/lighting/baking.h"
#include "editor/edits/level-settings.h"

#include <glib/gi18n.h>

static void new_level(const ScActions *actions)
{
    sc_switch_level(actions->workspace, (ScPendingLevel){.level = sc_level_new()});
}

static void new_room(const ScActions *actions)
{
    sc_open_installed(actions->workspace, "room");
}

static void new_island(const ScActions *actions)
{
    sc_open_installed(actions->workspace, "island");
}

static void open_example(const ScActions *actions)
{
    sc_open_installed(actions->workspace, "village");
}

static void open_indoor_example(const ScActions *actions)
{
    sc_open_installed(actions->workspace, "crypt");
}

static void new_from_base(const ScActions *actions)
{
    sc_choose_file(actions->workspace, &(ScFileRequest){_("Choose a Base Level"), SC_FILES_LEVELS,
                                                        .chosen = sc_open_as_base});
}

static void open_level(const ScActions *actions)
{
    sc_choose_file(actions->workspace,
                   &(ScFileRequest){_("Open Level"), SC_FILES_LEVELS | SC_FILES_SCENES,
                                    .chosen = sc_open_paths});
}

static void import_scene(const ScActions *actions)
{
    sc_choose_file(actions->workspace,
                   &(ScFileRequest){_("Import Scene"), SC_FILES_SCENES | SC_FILES_HEIGHT_MAPS,
                                    .chosen = sc_import_scene});
}

static void reload(const ScActions *actions)
{
    sc_reload_sources(actions->workspace, NULL);
}

static void add_pieces(const ScActions *actions)
{
    sc_choose_file(actions->workspace,
                   &(ScFileRequest){_("Add Pieces"), SC_FILES_SCENES | SC_FILES_PREFABS,
                                    .several = true, .chosen = sc_add_pieces});
}

static void add_folder(const ScActions *actions)
{
    sc_choose_file(actions->workspace, &(ScFileRequest){_("Add a Folder of Pieces"),
                                                        SC_FILES_FOLDERS, .chosen = sc_add_pieces});
}

static void recover(const ScActions *actions)
{
    if (!sc_offer_drafts(actions->workspace))
        sc_workspace_notify(actions->workspace, _("There is no unsaved work to recover"));
}

static void quit(const ScActions *actions)
{
    gtk_window_close(sc_workspace_window(actions->workspace));
}

static void on_profile_chosen(ScWorkspace *workspace, const char *const *paths)
{
    g_autoptr(ScEdit) edit = sc_workspace_edit(workspace, _("Load Game Profile"));
    g_autoptr(GError) error = NULL;
    if (!sc_edit_load_profile(edit, paths[0], &error))
        sc_workspace_alert(workspace, _("The Profile Could Not Be Loaded"), error->message);
    else if (sc_workspace_apply(workspace, g_steal_pointer(&edit)))
        sc_workspace_notify(workspace, _("Loaded the game profile"));
}

static void load_profile(const ScActions *actions)
{
    sc_choose_file(actions->workspace, &(ScFileRequest){_("Load Game Profile"), SC_FILES_JSON,
                                                        .chosen = on_profile_chosen});
}

const ScAction sc_file_actions[] = {
    {"new", new_level},
    {"new-room", new_room},
    {"new-island", new_island},
    {"new-from-base", new_from_base},
    {"open", open_level},
    {"open-example", open_example},
    {"open-indoor-example", open_indoor_example},
    {"add-starter-set", .on_workspace = sc_add_starter_set},
    {"import", import_scene},
    {"reload", reload},
    {"add-pieces", add_pieces},
    {"add-folder", add_folder},
    {"recover", recover},
    {"save", .on_workspace = sc_save},
    {"save-as", .on_workspace = sc_save_as},
    {"export", .on_workspace = sc_export_with_chooser},
    {"export-again", .on_workspace = sc_export_again},
    {"quit", quit},
    {"bake", .on_workspace = sc_start_chosen_bake},
    {"load-profile", load_profile},
    {"edit-classes", .on_workspace = sc_show_classes_dialog},
    {"load-classes", .on_workspace = sc_load_classes_with_chooser},
    {0},
};

static void open_uri(ScWorkspace *workspace, GVariant *uri)
{
    g_autofree char *path = g_filename_from_uri(g_variant_get_string(uri, NULL), NULL, NULL);
    if (path != NULL)
        sc_open_paths(workspace, (const char *const[]){path, NULL});
}

void sc_file_actions_add_others(const ScActions *actions)
{
    g_autoptr(GSimpleAction) recent = g_simple_action_new("open-recent", G_VARIANT_TYPE_STRING);
    g_signal_connect_swapped(recent, "activate", G_CALLBACK(open_uri), actions->workspace);
    g_action_map_add_action(actions->map, G_ACTION(recent));
}
