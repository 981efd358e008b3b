/* The Edit menu, and the keys that go to the tool. */
#include "app/actions/actions.h"
#include "app/files/prefabs.h"
#include "app/panels/outliner.h"
#include "editor/edits/brushes.h"
#include "editor/edits/commands.h"
#include "editor/edits/drop.h"
#include "editor/edits/flatten.h"
#include "editor/edits/groups.h"
#include "editor/edits/split.h"

#include <glib/gi18n.h>

static void undo(const ScActions *actions)
{
    if (sc_toolbox_is_dragging(sc_workspace_toolbox(actions->workspace)))
        sc_toolbox_cancel(sc_workspace_toolbox(actions->workspace));
    else
        sc_document_undo(sc_workspace_document(actions->workspace));
}

static void redo(const ScActions *actions)
{
    sc_toolbox_cancel(sc_workspace_toolbox(actions->workspace));
    sc_document_redo(sc_workspace_document(actions->workspace));
}

static void run_on_grid(const ScActions *actions,
                        bool (*command)(ScDocument *document, float grid_step, GError **error))
{
    ScWorkspace *workspace = actions->workspace;
    g_autoptr(GError) error = NULL;
    if (!command(sc_workspace_document(workspace),
                 sc_toolbox_options(sc_workspace_toolbox(workspace)).grid_step, &error))
        sc_workspace_notify(workspace, "%s", error->message);
}

static void duplicate(const ScActions *actions)
{
    run_on_grid(actions, sc_duplicate_selection);
}

static void duplicate_linked(const ScActions *actions)
{
    run_on_grid(actions, sc_duplicate_linked);
}

static void group(const ScActions *actions)
{
    run_on_grid(actions, sc_group_selection);
}

static bool mirror_x(ScDocument *document, GError **error)
{
    return sc_mirror_selection(document, 0, error);
}

static bool mirror_z(ScDocument *document, GError **error)
{
    return sc_mirror_selection(document, 2, error);
}

static void rename_selected(const ScActions *actions)
{
    sc_outliner_rename(sc_dock_raise(actions->dock, "outliner"));
}

static void select_none(const ScActions *actions)
{
    sc_selection_clear(sc_workspace_selection(actions->workspace));
}

static void send_key(const ScActions *actions, ScToolKey key)
{
    const ScView view = sc_viewport_view(actions->viewport);
    sc_toolbox_key(sc_workspace_toolbox(actions->workspace), key, &view);
}

static void escape(const ScActions *actions)
{
    if (!sc_viewport_stop_playing(actions->viewport))
        send_key(actions, SC_KEY_ESCAPE);
}

static void turn_clockwise(const ScActions *actions)
{
    send_key(actions, SC_KEY_TURN_CLOCKWISE);
}

static void turn_anticlockwise(const ScActions *actions)
{
    send_key(actions, SC_KEY_TURN_ANTICLOCKWISE);
}

static void face_clockwise(const ScActions *actions)
{
    send_key(actions, SC_KEY_FACE_CLOCKWISE);
}

static void face_anticlockwise(const ScActions *actions)
{
    send_key(actions, SC_KEY_FACE_ANTICLOCKWISE);
}

const ScAction sc_edit_actions[] = {
    {"undo", undo, .when = SC_WHEN_CAN_UNDO},
    {"redo", redo, .when = SC_WHEN_CAN_REDO},
    {"cut", sc_clipboard_cut, .when = SC_WHEN_SELECTED},
    {"copy", sc_clipboard_copy, .when = SC_WHEN_SELECTED},
    {"paste", sc_clipboard_paste},
    {"duplicate", duplicate, .when = SC_WHEN_SELECTED},
    {"repeat-duplicate", .command = sc_repeat_duplicate, .when = SC_WHEN_SELECTED},
    {"drop", .command = sc_drop_selection, .when = SC_WHEN_SELECTED},
    {"flatten-under-path", .command = sc_flatten_under_selection, .when = SC_WHEN_GROUP_SELECTED},
    {"delete", .command = sc_delete_selection, .when = SC_WHEN_SELECTED},
    {"rename", rename_selected, .when = SC_WHEN_SELECTED},
    {"group", group, .when = SC_WHEN_SELECTED},
    {"ungroup", .command = sc_ungroup_selection, .when = SC_WHEN_GROUP_SELECTED},
    {"enter-group", .on_document = sc_enter_group, .when = SC_WHEN_GROUP_SELECTED},
    {"leave-group", .on_document = sc_leave_group, .when = SC_WHEN_GROUP_OPEN},
    {"duplicate-linked", duplicate_linked, .when = SC_WHEN_GROUP_SELECTED},
    {"make-unique", .command = sc_make_selection_unique, .when = SC_WHEN_LINKED_COPY_SELECTED},
    {"add-to-palette", .on_workspace = sc_add_selection_to_palette,
     .when = SC_WHEN_NON_PREFAB_SELECTED},
    {"save-prefab", .on_workspace = sc_save_selection_as_prefab, .when = SC_WHEN_GROUP_SELECTED},
    {"split", .command = sc_split_selection, .when = SC_WHEN_CAN_SPLIT},
    {"subtract", .command = sc_toggle_subtract, .when = SC_WHEN_BRUSH_SELECTED},
    {"hollow", .command = sc_hollow_brushes, .when = SC_WHEN_BRUSH_SELECTED},
    {"merge-brushes", .command = sc_merge_brushes, .when = SC_WHEN_BRUSHES_SELECTED},
    {"mirror", .command = mirror_x, .when = SC_WHEN_SELECTED},
    {"mirror-z", .command = mirror_z, .when = SC_WHEN_SELECTED},
    {"select-all", .on_document = sc_select_all},
    {"select-none", select_none, .when = SC_WHEN_SELECTED},
    {"select-inverse", .on_document = sc_select_inverse},
    {"select-alike", .on_document = sc_select_alike, .when = SC_WHEN_SELECTED},
    {"hide", .command = sc_hide_selection, .when = SC_WHEN_SELECTED},
    {"isolate", .command = sc_isolate_selection, .when = SC_WHEN_SELECTED},
    {"show-all", .command = sc_show_all, .when = SC_WHEN_ANY_HIDDEN},
    {"lock", .command = sc_lock_selection, .when = SC_WHEN_SELECTED},
    {"unlock-all", .command = sc_unlock_all},
    {"escape", escape},
    {"turn-clockwise", turn_clockwise},
    {"turn-anticlockwise", turn_anticlockwise},
    {"face-clockwise", face_clockwise},
    {"face-anticlockwise", face_anticlockwise},
    {0},
};
