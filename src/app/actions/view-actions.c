/* The View and Help menus, and the choice of tool. */
#include "app/actions/actions.h"
#include "app/actions/shortcuts.h"
#include "app/budget/heat-map.h"
#include "app/console/console-view.h"
#include "app/lighting/solo.h"
#include "config.h"

#include <glib/gi18n.h>

#define MIN_GRID_STEP (1.0F / 16)
#define MAX_GRID_STEP 64.0F

static void raise_cut(const ScActions *actions)
{
    sc_viewport_move_cut(actions->viewport, 1);
}

static void lower_cut(const ScActions *actions)
{
    sc_viewport_move_cut(actions->viewport, -1);
}

static void focus_viewport(const ScActions *actions)
{
    gtk_widget_grab_focus(GTK_WIDGET(actions->viewport));
}

/* A step that was typed may lie beyond the keys' limits. */
static void scale_grid_step(const ScActions *actions, float factor)
{
    ScToolOptions options = sc_toolbox_options(sc_workspace_toolbox(actions->workspace));
    const float minimum = fminf(MIN_GRID_STEP, options.grid_step);
    const float maximum = fmaxf(MAX_GRID_STEP, options.grid_step);
    options.grid_step = CLAMP(options.grid_step * factor, minimum, maximum);
    sc_toolbox_set_options(sc_workspace_toolbox(actions->workspace), &options);
}

static void finer_grid(const ScActions *actions)
{
    scale_grid_step(actions, 0.5F);
}

static void coarser_grid(const ScActions *actions)
{
    scale_grid_step(actions, 2);
}

static void show_shortcuts(const ScActions *actions)
{
    sc_shortcuts_show(sc_workspace_window(actions->workspace));
}

static void about(const ScActions *actions)
{
    adw_show_about_window(sc_workspace_window(actions->workspace), "application-name", "Sconce",
                          "application-icon", SC_APP_ID, "version", SC_VERSION, "developer-name",
                          _("A level editor for PS1/N64-style 3D games"), "license-type",
                          GTK_LICENSE_MIT_X11, NULL);
}

const ScAction sc_view_actions[] = {
    {"frame-selection", .on_viewport = sc_viewport_frame_selection},
    {"frame-all", .on_viewport = sc_viewport_frame_all},
    {"look-from-start", .on_viewport = sc_viewport_look_from_start},
    {"raise-cut", raise_cut},
    {"lower-cut", lower_cut},
    {"focus-viewport", focus_viewport},
    {"finer-grid", finer_grid},
    {"coarser-grid", coarser_grid},
    {"shortcuts", show_shortcuts},
    {"about", about},
    {0},
};

static void on_tool_chosen(ScToolbox *toolbox, GVariant *tool)
{
    sc_toolbox_set_tool(toolbox, g_variant_get_string(tool, NULL));
}

static void show_tool(GSimpleAction *action, ScToolbox *toolbox)
{
    g_simple_action_set_state(action, g_variant_new_string(sc_toolbox_tool(toolbox)->id));
}

/* The least corner, then the greatest. */
static void on_frame_box(ScViewport *viewport, GVariant *box)
{
    double low[3];
    double high[3];
    g_variant_get(box, "(dddddd)", &low[0], &low[1], &low[2], &high[0], &high[1], &high[2]);
    sc_viewport_frame_box(
        viewport, (ScBounds){sc_vec3(low[0], low[1], low[2]), sc_vec3(high[0], high[1], high[2])});
}

static void add_property(const ScActions *actions, GObject *owner, const char *name)
{
    g_autoptr(GPropertyAction) action = g_property_action_new(name, owner, name);
    g_action_map_add_action(actions->map, G_ACTION(action));
}

void sc_view_actions_add_others(const ScActions *actions)
{
    ScToolbox *toolbox = sc_workspace_toolbox(actions->workspace);
    g_autoptr(GSimpleAction) tool = g_simple_action_new_stateful(
        "tool", G_VARIANT_TYPE_STRING, g_variant_new_string(sc_toolbox_tool(toolbox)->id));
    g_signal_connect_swapped(tool, "change-state", G_CALLBACK(on_tool_chosen), toolbox);
    g_signal_connect_object(toolbox, "options-changed", G_CALLBACK(show_tool), tool,
                            G_CONNECT_SWAPPED);
    g_action_map_add_action(actions->map, G_ACTION(tool));

    g_autoptr(GSimpleAction) frame = g_simple_action_new("frame-box", G_VARIANT_TYPE("(dddddd)"));
    g_signal_connect_object(frame, "activate", G_CALLBACK(on_frame_box), actions->viewport,
                            G_CONNECT_SWAPPED);
    g_action_map_add_action(actions->map, G_ACTION(frame));

    static const char *const of_viewport[] = {
        "colors-only", "clipped", "wireframe", "x-ray",      "grid",      "top-view",  "front-view",
        "side-view",   "paint",   "sizes",     "height-cut", "reduction", "collision", "panes"};
    for (size_t i = 0; i < G_N_ELEMENTS(of_viewport); i++)
        add_property(actions, G_OBJECT(actions->viewport), of_viewport[i]);
    add_property(actions, G_OBJECT(sc_workspace_preview(actions->workspace)), "fog-preview");
    add_property(actions, G_OBJECT(sc_workspace_preview(actions->workspace)), "light-objects");
    g_autoptr(GAction) look = sc_console_look_action_new(actions->workspace);
    g_action_map_add_action(actions->map, look);
    g_autoptr(GAction) heat_map = sc_heat_map_action_new(actions->workspace);
    g_action_map_add_action(actions->map, heat_map);
    g_autoptr(GAction) solo = sc_solo_action_new(actions->workspace);
    g_action_map_add_action(actions->map, solo);
    add_property(actions, G_OBJECT(sc_workspace_preview(actions->workspace)), "markers");
    add_property(actions, G_OBJECT(sc_workspace_preview(actions->workspace)), "probe-markers");
    add_property(actions, G_OBJECT(sc_workspace_preview(actions->workspace)), "paused");
    add_property(actions, G_OBJECT(actions->dock), "reveal-start");
    add_property(actions, G_OBJECT(actions->dock), "reveal-end");
}
