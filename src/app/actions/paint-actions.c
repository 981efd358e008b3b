/* The paint tool's keys, clearing paint, and subdividing. */
#include "app/actions/actions.h"
#include "app/subdivide-dialog.h"

#include <glib/gi18n.h>

#define RADIUS_FACTOR 1.25F
/* Radii are rounded to hundredths of a cell, to read well. */
#define RADIUS_STEPS 100
#define PAINTING_KEY "sc-painting"

static void scale_radius(const ScActions *actions, float factor)
{
    ScToolbox *toolbox = actions->workspace->toolbox;
    if (sc_toolbox_tool(toolbox) != SC_TOOL_PAINT)
        return;
    ScToolOptions options = sc_toolbox_options(toolbox);
    options.paint.radius = roundf(options.paint.radius * factor * RADIUS_STEPS) / RADIUS_STEPS;
    sc_toolbox_set_options(toolbox, &options);
}

static void smaller_radius(const ScActions *actions)
{
    scale_radius(actions, 1 / RADIUS_FACTOR);
}

static void larger_radius(const ScActions *actions)
{
    scale_radius(actions, RADIUS_FACTOR);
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
    clear_paint(actions->workspace, sc_selection_keys(selection), sc_selection_count(selection));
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
    {"smaller-radius", smaller_radius},
    {"larger-radius", larger_radius},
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
    sc_dock_show_for_now(dock, "paint", painting);
}

void sc_paint_actions_add_others(const ScActions *actions)
{
    g_autoptr(GPropertyAction) shown = g_property_action_new("paint", actions->viewport, "paint");
    g_action_map_add_action(actions->map, G_ACTION(shown));
    g_signal_connect_object(actions->workspace->toolbox, "options-changed", G_CALLBACK(follow_tool),
                            actions->dock, G_CONNECT_SWAPPED);
}
