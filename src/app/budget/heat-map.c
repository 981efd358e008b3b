#include "app/budget/heat-map.h"

#include "app/widgets/colors.h"

#define OPACITY 190

static bool *is_shown(const ScWorkspace *workspace)
{
    return sc_workspace_state(workspace, "heat-map", sizeof(bool), g_free);
}

static ScColor mix(ScColor from, ScColor to, float share)
{
    return sc_color_from_unit(
        glms_vec3_lerp(sc_color_unit(from), sc_color_unit(to), glm_clamp_zo(share)));
}

/* It jumps at the limit, in lightness too, so that the border shows to those who mix up red and
 * green. */
static ScColor color_for(float share_of_limit)
{
    static const ScColor none = {40, 60, 220};
    static const ScColor half = {40, 200, 235};
    static const ScColor full = {255, 240, 110};
    static const ScColor over = {235, 40, 30};
    static const ScColor twice = {150, 0, 140};
    if (share_of_limit > 1)
        return mix(over, twice, share_of_limit - 1);
    return share_of_limit < 0.5F ? mix(none, half, 2 * share_of_limit)
                                 : mix(half, full, 2 * share_of_limit - 1);
}

void sc_heat_map_draw(const ScWorkspace *workspace, const ScBudget *budget, ScOverlay *overlay)
{
    if (budget == NULL || !*is_shown(workspace))
        return;
    const GArray *squares = budget->viewpoints->squares;
    g_autofree ScRgba *colors = g_new(ScRgba, budget->viewpoints->list->len);
    for (guint i = 0; i < budget->viewpoints->list->len; i++) {
        const ScColor color = color_for((float)sc_view_counts_at(&budget->views, i) /
                                        (float)budget->limits.triangles);
        colors[i] = (ScRgba){color.r, color.g, color.b, OPACITY};
    }
    for (guint i = 0; i < squares->len; i++) {
        const ScFloorSquare *square = &g_array_index(squares, ScFloorSquare, i);
        sc_overlay_quad(overlay, square->corners, (ScPen){colors[square->viewpoint]});
    }
}

void sc_heat_map_draw_legend(GtkDrawingArea *area, cairo_t *cairo, int width, int height,
                             gpointer data)
{
    for (int x = 0; x < width; x++) {
        sc_use_color(cairo, color_for(2 * (float)x / (float)width));
        cairo_rectangle(cairo, x, 0, 1, height);
        cairo_fill(cairo);
    }
}

static void on_switched(ScWorkspace *workspace, GVariant *state, GSimpleAction *action)
{
    *is_shown(workspace) = g_variant_get_boolean(state);
    g_simple_action_set_state(action, state);
    g_signal_emit_by_name(workspace, "console-changed");
}

GAction *sc_heat_map_action_new(ScWorkspace *workspace)
{
    GSimpleAction *action =
        g_simple_action_new_stateful("heat-map", NULL, g_variant_new_boolean(FALSE));
    g_signal_connect_object(action, "change-state", G_CALLBACK(on_switched), workspace,
                            G_CONNECT_SWAPPED);
    return G_ACTION(action);
}
