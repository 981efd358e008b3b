/* The size keys of the paint and region tools, clearing paint, and subdividing. */
#include "app/actions/actions.h"
#include "app/lighting/subdivide-dialog.h"
#include "model/level/hierarchy.h"

#include <glib/gi18n.h>

#define RADIUS_FACTOR 1.25F
/* Radii are rounded to hundredths of a cell, to read well. */
#define RADIUS_STEPS 100
#define PAINTING_KEY "sc-painting"

static void scale_radius(ScToolbox *toolbox, float factor)
{
    ScToolOptions options = sc_toolbox_options(toolbox);
    if (sc_toolbox_tool(toolbox) == SC_TOOL_REGION)
        options.region_brush += factor > 1 ? 1 : -1;
    else
        options.paint.radius = roundf(options.paint.radius * factor * RADIUS_STEPS) / RADIUS_STEPS;
    sc_toolbox_set_options(toolbox, &options);
}

static void smaller_radius(ScToolbox *toolbox)
{
    scale_radius(toolbox, 1 / RADIUS_FACTOR);
}

static void larger_radius(ScToolbox *toolbox)
{
    scale_radius(toolbox, RADIUS_FACTOR);
}

static void enable_while_painting(GSimpleAction *action, ScToolbox *toolbox)
{
    const ScToolKind tool = sc_toolbox_tool(toolbox);
    g_simple_action_set_enabled(action, tool == SC_TOOL_PAINT || tool == SC_TOOL_REGION);
}

/* Disabled with any other tool, so that its key goes on to the next action that has it. */
static void add_tool_key(const ScActions *actions, const char *name,
                         void (*run)(ScToolbox *toolbox))
{
    ScToolbox *toolbox = actions->workspace->toolbox;
    g_autoptr(GSimpleAction) action = g_simple_action_new(name, NULL);
    g_signal_connect_swapped(action, "activate", G_CALLBACK(run), toolbox);
    g_signal_connect_object(toolbox, "options-changed", G_CALLBACK(enable_while_painting), action,
                            G_CONNECT_SWAPPED);
    enable_while_painting(action, toolbox);
    g_action_map_add_action(actions->map, G_ACTION(action));
}

static void clear_paint(ScWorkspace *workspace, const ScKey *keys, guint count)
{
    sc_toolbox_cancel(workspace->toolbox);
    ScEdit *edit = sc_document_edit(workspace->document, _("Clear Paint"));
    if (sc_edit_clear_paint(edit, keys, count) == 0)
        sc_workspace_notify(workspace, _("There is no paint to clear"));
    sc_workspace_apply(workspace, edit);
}

static void clear_selected_paint(const ScActions *actions)
{
    const ScSelection *selection = sc_document_selection(actions->workspace->document);
    g_autoptr(GArray) keys =
        sc_level_with_members(sc_workspace_level(actions->workspace), sc_selection_keys(selection),
                              sc_selection_count(selection));
    clear_paint(actions->workspace, (const ScKey *)keys->data, keys->len);
}

static void clear_all_paint(const ScActions *actions)
{
    clear_paint(actions->workspace, NULL, 0);
}

static void subdivide(const ScActions *actions)
{
    sc_ask_to_subdivide(actions->workspace);
}

const ScAction sc_paint_actions[] = {
    {"clear-selected-paint", clear_selected_paint, .when = SC_WHEN_SELECTED},
    {"clear-all-paint", clear_all_paint},
    {"subdivide", subdivide},
    {0},
};

static void follow_tool(ScDock *dock, ScToolbox *toolbox)
{
    const bool painting = sc_toolbox_tool(toolbox) == SC_TOOL_PAINT;
    if (painting == (g_object_get_data(G_OBJECT(dock), PAINTING_KEY) != NULL))
        return;
    g_object_set_data(G_OBJECT(dock), PAINTING_KEY, painting ? dock : NULL);
    sc_dock_show_temporarily(dock, "paint", painting);
}

void sc_paint_actions_add_others(const ScActions *actions)
{
    add_tool_key(actions, "smaller-radius", smaller_radius);
    add_tool_key(actions, "larger-radius", larger_radius);
    g_signal_connect_object(actions->workspace->toolbox, "options-changed", G_CALLBACK(follow_tool),
                            actions->dock, G_CONNECT_SWAPPED);
}
