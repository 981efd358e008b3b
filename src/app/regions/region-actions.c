/* The actions for regions. */
#include "app/actions/actions.h"
#include "app/regions/widgets.h"

const ScAction sc_region_actions[] = {
    {"generate-regions", .on_workspace = sc_ask_to_generate_regions},
    {"refresh-regions", .on_workspace = sc_refresh_regions},
    {0},
};

static void on_overlay_toggled(ScWorkspace *workspace, GVariant *shown)
{
    sc_region_view_set_overlay(workspace, g_variant_get_boolean(shown));
}

static void show_overlay(GSimpleAction *action, const ScWorkspace *workspace)
{
    g_simple_action_set_state(action, g_variant_new_boolean(sc_region_view(workspace)->overlay));
}

/* The eye, then what it looks at. */
static void on_look(ScViewport *viewport, GVariant *points)
{
    double eye[3];
    double target[3];
    g_variant_get(points, "(dddddd)", &eye[0], &eye[1], &eye[2], &target[0], &target[1],
                  &target[2]);
    sc_viewport_look(viewport, sc_vec3(eye[0], eye[1], eye[2]),
                     sc_vec3(target[0], target[1], target[2]));
}

void sc_region_actions_add_others(const ScActions *actions)
{
    g_autoptr(GSimpleAction) overlay =
        g_simple_action_new_stateful("region-overlay", NULL, g_variant_new_boolean(FALSE));
    g_signal_connect_object(overlay, "change-state", G_CALLBACK(on_overlay_toggled),
                            actions->workspace, G_CONNECT_SWAPPED);
    g_signal_connect_object(actions->workspace, "region-view-changed", G_CALLBACK(show_overlay),
                            overlay, G_CONNECT_SWAPPED);
    g_action_map_add_action(actions->map, G_ACTION(overlay));

    g_autoptr(GSimpleAction) look = g_simple_action_new("look", G_VARIANT_TYPE("(dddddd)"));
    g_signal_connect_object(look, "activate", G_CALLBACK(on_look), actions->viewport,
                            G_CONNECT_SWAPPED);
    g_action_map_add_action(actions->map, G_ACTION(look));
}
