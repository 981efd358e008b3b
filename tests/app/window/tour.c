#include "app/window/tour.h"

ScLevel *level_with_everything(void)
{
    ScLevel *level =
        level_from("'terrains': [{'position': [6, 0, 0], 'columns': 3, 'rows': 3, 'materials': "
                   "[{'material': 1}]}],"
                   "'effects': {'trails': [{'name': 'Slash'}]}, 'materials': [{'id': 1}],"
                   "'lights': [{'type': 'point', 'color': '#000000'}, {'type': 'directional'}],"
                   "'objects': [{'class': 'Door', 'properties': {'needs': 'key'}}],"
                   "'zones': [{'start': true, 'fog_mode': 'pixel', 'fog_max': [8, 90]}, {}]");
    put_tile(level, put_square_mesh(level, 1, 1), sc_vec3(2, 0, 2));
    put_box(level, sc_vec3(4, 0, 4), sc_vec3(1, 1, 1));
    ScMesh *piece = (ScMesh *)sc_record_copy(sc_level_at(level, SC_KIND_MESH, 0));
    piece->in_palette = true;
    put(level, &piece->record);
    return level;
}

/* Opens what is folded away in a panel, and turns to each of its pages. */
static void tour_inside(GtkWidget *parent, const char *state, void (*look)(const char *state))
{
    if (GTK_IS_EXPANDER(parent) && !gtk_expander_get_expanded(GTK_EXPANDER(parent))) {
        gtk_expander_set_expanded(GTK_EXPANDER(parent), TRUE);
        settle();
        look(state);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(parent); child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        if (GTK_IS_STACK_SWITCHER(parent)) {
            gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(child), TRUE);
            settle();
            look(state);
        } else if (gtk_widget_get_mapped(child)) {
            tour_inside(child, state, look);
        }
    }
}

static void tour_panels(void (*look)(const char *state))
{
    g_auto(GStrv) actions = g_action_group_list_actions(G_ACTION_GROUP(the_window()));
    for (size_t i = 0; actions[i] != NULL; i++) {
        if (!g_str_has_prefix(actions[i], "panel-"))
            continue;
        const char *id = actions[i] + strlen("panel-");
        raise_panel(id);
        look(id);
        tour_inside(widget(id), id, look);
    }
}

static void tour_inspector(void (*look)(const char *state))
{
    raise_panel("inspector");
    ScSelection *selection = sc_workspace_selection(the_workspace());
    const ScKinds kinds = (SC_TILE_KINDS & SC_NODE_KINDS) | SC_KIND_BIT(SC_KIND_TERRAIN) |
                          SC_KIND_BIT(SC_KIND_OBJECT) | SC_KIND_BIT(SC_KIND_LIGHT) |
                          SC_KIND_BIT(SC_KIND_ZONE) | SC_KIND_BIT(SC_KIND_MATERIAL);
    for (ScWalk walk = sc_level_walk(the_level(), kinds); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        g_autofree char *state = g_strdup_printf("the inspector on kind %d", key.kind);
        sc_selection_change(selection, SC_SELECT_REPLACE, &key, 1);
        settle();
        look(state);
        tour_inside(widget("inspector"), state, look);
    }
}

void tour_window(void (*look)(const char *state))
{
    tour_panels(look);
    tour_inspector(look);
    for (const ScToolType *const *tool = sc_tools; *tool != NULL; tool++) {
        g_autofree char *state = g_strdup_printf("the %s tool", (*tool)->id);
        sc_toolbox_set_tool(sc_workspace_toolbox(the_workspace()), (*tool)->id);
        settle();
        look(state);
    }
}
