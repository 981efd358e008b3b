/* The size keys of the paint and region tools, clearing paint, freezing light and subdividing. */
#include "app/actions/actions.h"
#include "app/lighting/subdivide-dialog.h"
#include "editor/paint/stroke.h"
#include "model/level/hierarchy.h"

#include <glib/gi18n.h>

#define PANEL_KEY "sc-tool-panel"

static void resize(ScToolbox *toolbox, int direction)
{
    ScToolOptions options = sc_toolbox_options(toolbox);
    sc_toolbox_tool(toolbox)->resize(&options, direction);
    sc_toolbox_set_options(toolbox, &options);
}

static void smaller_radius(ScToolbox *toolbox)
{
    resize(toolbox, -1);
}

static void larger_radius(ScToolbox *toolbox)
{
    resize(toolbox, 1);
}

static void enable_while_painting(GSimpleAction *action, ScToolbox *toolbox)
{
    g_simple_action_set_enabled(action, sc_toolbox_tool(toolbox)->resize != NULL);
}

/* Disabled with any other tool, so that its key goes on to the next action that has it. */
static void add_tool_key(const ScActions *actions, const char *name,
                         void (*run)(ScToolbox *toolbox))
{
    ScToolbox *toolbox = sc_workspace_toolbox(actions->workspace);
    g_autoptr(GSimpleAction) action = g_simple_action_new(name, NULL);
    g_signal_connect_swapped(action, "activate", G_CALLBACK(run), toolbox);
    g_signal_connect_object(toolbox, "options-changed", G_CALLBACK(enable_while_painting), action,
                            G_CONNECT_SWAPPED);
    enable_while_painting(action, toolbox);
    g_action_map_add_action(actions->map, G_ACTION(action));
}

static void clear_paint(ScWorkspace *workspace, const ScKey *keys, guint count)
{
    sc_toolbox_cancel(sc_workspace_toolbox(workspace));
    ScEdit *edit = sc_workspace_edit(workspace, _("Clear Paint"));
    if (sc_edit_clear_paint(edit, keys, count) == 0)
        sc_workspace_notify(workspace, _("There is no paint to clear"));
    sc_workspace_apply(workspace, edit);
}

static void clear_selected_paint(const ScActions *actions)
{
    const ScSelection *selection = sc_workspace_selection(actions->workspace);
    g_autoptr(GArray) keys =
        sc_level_with_members(sc_workspace_level(actions->workspace), sc_selection_keys(selection),
                              sc_selection_count(selection));
    clear_paint(actions->workspace, (const ScKey *)keys->data, keys->len);
}

static void clear_all_paint(const ScActions *actions)
{
    clear_paint(actions->workspace, NULL, 0);
}

static void freeze(ScWorkspace *workspace, GArray *keys, bool frozen)
{
    ScEdit *edit = sc_workspace_edit(workspace, frozen ? _("Freeze Light") : _("Thaw Light"));
    sc_edit_freeze_light(edit, keys, frozen);
    g_array_unref(keys);
    sc_workspace_apply(workspace, edit);
}

static void freeze_light(const ScActions *actions)
{
    freeze(actions->workspace, sc_workspace_selected_tiles(actions->workspace), true);
}

static void thaw_light(const ScActions *actions)
{
    freeze(actions->workspace, sc_workspace_selected_tiles(actions->workspace), false);
}

static void thaw_all_light(const ScActions *actions)
{
    freeze(actions->workspace, sc_level_frozen_tiles(sc_workspace_level(actions->workspace)),
           false);
}

static void select_frozen(const ScActions *actions)
{
    g_autoptr(GArray) keys = sc_level_frozen_tiles(sc_workspace_level(actions->workspace));
    sc_selection_change(sc_workspace_selection(actions->workspace), SC_SELECT_REPLACE,
                        (const ScKey *)keys->data, keys->len);
}

static void subdivide(const ScActions *actions)
{
    sc_ask_to_subdivide(actions->workspace);
}

const ScAction sc_paint_actions[] = {
    {"clear-selected-paint", clear_selected_paint, .when = SC_WHEN_SELECTED},
    {"clear-all-paint", clear_all_paint},
    {"freeze-light", freeze_light, .when = SC_WHEN_CAN_FREEZE},
    {"thaw-light", thaw_light, .when = SC_WHEN_CAN_THAW},
    {"thaw-all-light", thaw_all_light},
    {"select-frozen", select_frozen},
    {"subdivide", subdivide},
    {0},
};

static void follow_tool(ScDock *dock, ScToolbox *toolbox)
{
    const char *before = g_object_get_data(G_OBJECT(dock), PANEL_KEY);
    const char *panel = sc_toolbox_tool(toolbox)->panel;
    if (panel == before)
        return;
    g_object_set_data(G_OBJECT(dock), PANEL_KEY, (gpointer)panel);
    if (before != NULL)
        sc_dock_show_temporarily(dock, before, false);
    if (panel != NULL)
        sc_dock_show_temporarily(dock, panel, true);
}

void sc_paint_actions_add_others(const ScActions *actions)
{
    add_tool_key(actions, "smaller-radius", smaller_radius);
    add_tool_key(actions, "larger-radius", larger_radius);
    g_signal_connect_object(sc_workspace_toolbox(actions->workspace), "options-changed",
                            G_CALLBACK(follow_tool), actions->dock, G_CONNECT_SWAPPED);
}
