#include "app/actions/actions.h"

#include "app/widgets/entry.h"
#include "editor/edits/brushes.h"
#include "editor/edits/commands.h"
#include "editor/edits/groups.h"
#include "editor/edits/prefabs.h"
#include "editor/edits/split.h"

#define BINDING_KEY "sc-binding"

typedef struct {
    const ScActions *actions;
    const ScAction *entry;
} Binding;

static void on_activate(GSimpleAction *action)
{
    const Binding *binding = g_object_get_data(G_OBJECT(action), BINDING_KEY);
    const ScAction *entry = binding->entry;
    ScWorkspace *workspace = binding->actions->workspace;
    g_autoptr(GError) error = NULL;
    if (sc_workspace_window(workspace) == NULL)
        return;
    sc_document_wait(sc_workspace_document(workspace));
    sc_entry_commit_focused(sc_workspace_window(workspace));
    /* An edit in the middle of a drag would become part of it. */
    if (entry->command != NULL ||
        (entry->when != SC_WHEN_ALWAYS && entry->when != SC_WHEN_CAN_UNDO &&
         entry->when != SC_WHEN_CAN_REDO))
        sc_toolbox_cancel(sc_workspace_toolbox(workspace));
    if (entry->run != NULL)
        entry->run(binding->actions);
    else if (entry->on_workspace != NULL)
        entry->on_workspace(workspace);
    else if (entry->on_viewport != NULL)
        entry->on_viewport(binding->actions->viewport);
    else if (entry->on_document != NULL)
        entry->on_document(sc_workspace_document(workspace));
    else if (entry->command != NULL && !entry->command(sc_workspace_document(workspace), &error))
        sc_workspace_notify(workspace, "%s", error->message);
}

static bool holds(ScActionCondition when, const ScDocument *document)
{
    switch (when) {
    case SC_WHEN_SELECTED:
        return sc_selection_count(sc_document_selection(document)) > 0;
    case SC_WHEN_GROUP_SELECTED:
        return sc_selected_group(document, false) != NULL;
    case SC_WHEN_LINKED_COPY_SELECTED:
        return sc_selected_group(document, true) != NULL;
    case SC_WHEN_NON_PREFAB_SELECTED:
        return sc_can_make_prefab_of_selection(document);
    case SC_WHEN_GROUP_OPEN:
        return sc_document_open_group(document) != SC_NO_ID;
    case SC_WHEN_BRUSH_SELECTED:
    case SC_WHEN_BRUSHES_SELECTED:
        return sc_selection_has_brushes(document, when == SC_WHEN_BRUSH_SELECTED ? 1 : 2);
    case SC_WHEN_CAN_SPLIT:
        return sc_can_split_selection(document);
    case SC_WHEN_CAN_FREEZE:
    case SC_WHEN_CAN_THAW:
        return sc_selection_has_light(document, when == SC_WHEN_CAN_THAW);
    case SC_WHEN_ANY_HIDDEN:
        return sc_can_show_all(document);
    case SC_WHEN_CAN_UNDO:
        return sc_document_can_undo(document);
    case SC_WHEN_CAN_REDO:
        return sc_document_can_redo(document);
    default:
        return true;
    }
}

static void update_enabled(GSimpleAction *action)
{
    const Binding *binding = g_object_get_data(G_OBJECT(action), BINDING_KEY);
    g_simple_action_set_enabled(
        action, holds(binding->entry->when, sc_workspace_document(binding->actions->workspace)));
}

static void add_table(const ScActions *actions, const ScAction *table)
{
    ScDocument *document = sc_workspace_document(actions->workspace);
    for (const ScAction *entry = table; entry->name != NULL; entry++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(entry->name, NULL);
        Binding *binding = g_new(Binding, 1);
        *binding = (Binding){actions, entry};
        g_object_set_data_full(G_OBJECT(action), BINDING_KEY, binding, g_free);
        g_signal_connect(action, "activate", G_CALLBACK(on_activate), NULL);
        g_signal_connect_object(document, "state-changed", G_CALLBACK(update_enabled), action,
                                G_CONNECT_SWAPPED);
        g_signal_connect_object(sc_document_selection(document), "changed",
                                G_CALLBACK(update_enabled), action, G_CONNECT_SWAPPED);
        update_enabled(action);
        g_action_map_add_action(actions->map, G_ACTION(action));
    }
}

void sc_actions_install(const ScActions *actions)
{
    add_table(actions, sc_file_actions);
    add_table(actions, sc_edit_actions);
    add_table(actions, sc_view_actions);
    add_table(actions, sc_zone_and_light_actions);
    add_table(actions, sc_paint_actions);
    add_table(actions, sc_texture_actions);
    add_table(actions, sc_region_actions);
    add_table(actions, sc_play_actions);
    sc_play_actions_add_others(actions);
    sc_region_actions_add_others(actions);
    sc_paint_actions_add_others(actions);
    sc_texture_actions_add_others(actions);
    sc_file_actions_add_others(actions);
    sc_view_actions_add_others(actions);
    sc_dock_add_actions(actions->dock, actions->map);
}
