/* The width, height and depth of the selection, written beside it in each pane. */
#include "app/viewport/viewport-private.h"
#include "editor/tools/aim.h"
#include "model/display/dimension.h"

/* In pixels of the user interface. */
#define PADDING 4.0F
#define GAP 8.0F
#define LINE_WIDTH 1.0F

static const ScRgba axis_colors[] = {
    {255, 140, 140, 255}, {160, 230, 110, 255}, {140, 185, 255, 255}};

static bool find(ScViewport *viewport, const ScView *view, int axis, ScDimension *dimension)
{
    if (!viewport->shows_sizes || viewport->play.walker != NULL)
        return false;
    const ScBounds box = sc_toolbox_selection_bounds(sc_workspace_toolbox(viewport->workspace));
    return sc_dimension_find(box, axis, view, dimension);
}

void sc_sizes_draw_lines(ScViewport *viewport, const ScView *view, ScOverlay *overlay)
{
    ScDimension edge;
    for (int axis = 0; axis < 3; axis++) {
        if (find(viewport, view, axis, &edge))
            sc_overlay_line(overlay, edge.from, edge.to,
                            (ScPen){axis_colors[axis], LINE_WIDTH, SC_DEPTH_ON_TOP});
    }
}

static void draw_label(GtkWidget *widget, GtkSnapshot *snapshot, const ScView *view,
                       const ScDimension *edge, ScRgba color)
{
    g_autofree char *text =
        g_strdup_printf("%g", sc_round_for_hint(glms_vec3_distance(edge->from, edge->to)));
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    const vec2s half = {{width / 2.0F + PADDING, height / 2.0F}};
    const vec2s pane = {{view->width / view->scale, view->height / view->scale}};
    const vec2s on_edge = glms_vec2_divs(edge->middle, view->scale);
    vec2s middle = glms_vec2_add(on_edge, glms_vec2_mul(edge->outward, glms_vec2_adds(half, GAP)));
    /* The label of an edge that is in the pane stays in it too. */
    for (int i = 0; i < 2; i++) {
        if (on_edge.raw[i] >= 0 && on_edge.raw[i] <= pane.raw[i])
            middle.raw[i] = CLAMP(middle.raw[i], half.raw[i], pane.raw[i] - half.raw[i]);
    }
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(
        snapshot, &GRAPHENE_POINT_INIT(roundf(middle.x - width / 2.0F), roundf(middle.y - half.y)));
    gtk_snapshot_append_color(snapshot, &(GdkRGBA){0, 0, 0, 0.75F},
                              &GRAPHENE_RECT_INIT(-PADDING, 0, 2 * half.x, height));
    gtk_snapshot_append_layout(snapshot, layout,
                               &(GdkRGBA){color.r / 255.0F, color.g / 255.0F, color.b / 255.0F, 1});
    gtk_snapshot_restore(snapshot);
}

void sc_sizes_draw_labels(ScViewport *viewport, GtkSnapshot *snapshot)
{
    for (int i = 0; i < sc_panes_shown(viewport); i++) {
        const GdkRectangle area = sc_pane_rectangle(viewport, &viewport->panes[i]);
        const ScView view = sc_pane_view(viewport, &viewport->panes[i]);
        gtk_snapshot_save(snapshot);
        gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(area.x, area.y));
        gtk_snapshot_push_clip(snapshot, &GRAPHENE_RECT_INIT(0, 0, area.width, area.height));
        ScDimension edge;
        for (int axis = 0; axis < 3; axis++) {
            if (find(viewport, &view, axis, &edge))
                draw_label(GTK_WIDGET(viewport), snapshot, &view, &edge, axis_colors[axis]);
        }
        gtk_snapshot_pop(snapshot);
        gtk_snapshot_restore(snapshot);
    }
}
