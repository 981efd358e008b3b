/* The masks as a grid: a row is the camera's region, and a column a drawn one. */
#include "app/regions/matrix-private.h"
#include "app/widgets/parts.h"
#include "model/display/region-style.h"

#include <glib/gi18n.h>

#define LABEL_WIDTH 20
#define HEADER_HEIGHT 16
#define STRIP_HEIGHT 4
#define ROW_HEIGHT 10
#define MIN_COLUMN_WIDTH 5
#define NUMBER_EVERY 4
#define UNUSED_ALPHA 0.22F

#define DRAWN ((ScColor){70, 150, 240})
#define DRAWS_ALL ((ScColor){60, 170, 110})
#define HIDES_ITSELF ((ScColor){240, 65, 50})

G_DEFINE_FINAL_TYPE(ScMatrix, sc_matrix, GTK_TYPE_WIDGET)

static float column_pitch(GtkWidget *widget)
{
    return (float)MAX(gtk_widget_get_width(widget) - LABEL_WIDTH, 1) / SC_REGION_COUNT;
}

static float column_x(GtkWidget *widget, int column)
{
    return column == SC_LABEL_COLUMN ? 0 : LABEL_WIDTH + roundf(column * column_pitch(widget));
}

/* From one cell to another, less the gap to the next. */
static graphene_rect_t box_of(GtkWidget *widget, ScMatrixCell first, ScMatrixCell last)
{
    const float x = column_x(widget, first.column);
    return GRAPHENE_RECT_INIT(x, HEADER_HEIGHT + first.row * ROW_HEIGHT,
                              column_x(widget, last.column + 1) - x - 1,
                              (last.row - first.row + 1) * ROW_HEIGHT - 1);
}

static graphene_rect_t cell_box(GtkWidget *widget, int row, int column)
{
    return box_of(widget, (ScMatrixCell){row, column}, (ScMatrixCell){row, column});
}

static graphene_rect_t row_box(GtkWidget *widget, int row)
{
    return box_of(widget, (ScMatrixCell){row, 0}, (ScMatrixCell){row, SC_REGION_COUNT - 1});
}

vec2s sc_matrix_cell_middle(GtkWidget *matrix, int row, int column)
{
    const graphene_rect_t box = cell_box(matrix, row, column);
    return (vec2s){{box.origin.x + box.size.width / 2, box.origin.y + box.size.height / 2}};
}

bool sc_matrix_cell_at(ScMatrix *matrix, double x, double y, ScMatrixCell *cell)
{
    const int row = (int)floor((y - HEADER_HEIGHT) / ROW_HEIGHT);
    const int column = (int)floor((x - LABEL_WIDTH) / column_pitch(GTK_WIDGET(matrix)));
    *cell = (ScMatrixCell){CLAMP(row, 0, SC_REGION_COUNT - 1),
                           CLAMP(column, SC_LABEL_COLUMN, SC_REGION_COUNT - 1)};
    return row == cell->row && x >= 0 && column < SC_REGION_COUNT;
}

char *sc_matrix_describe(const ScMatrix *matrix, ScMatrixCell cell)
{
    const ScRegionSet mask =
        sc_level_regions(sc_workspace_level(matrix->workspace))->masks[cell.row];
    if (cell.column == SC_LABEL_COLUMN)
        return g_strdup_printf(_("Pick region %d"), cell.row);
    if (mask == 0)
        return g_strdup_printf(_("A camera in %d draws everything, because its row is empty. "
                                 "Setting this leaves only %d."),
                               cell.row, cell.column);
    if (mask & sc_region_bit(cell.column))
        return g_strdup_printf(_("A camera in %d draws %d"), cell.row, cell.column);
    return g_strdup_printf(_("A camera in %d does not draw %d"), cell.row, cell.column);
}

static float strength_of(ScRegionSet used, int region)
{
    return used & sc_region_bit(region) ? 1 : UNUSED_ALPHA;
}

static void draw_headings(GtkWidget *widget, GtkSnapshot *snapshot, ScRegionSet used, int region)
{
    const float strength = strength_of(used, region);
    const GdkRGBA color = sc_rgba_of(sc_region_color(region), strength);
    g_autofree char *number = g_strdup_printf("%d", region);
    const graphene_rect_t label = cell_box(widget, region, SC_LABEL_COLUMN);
    sc_snapshot_box(snapshot, color, label);
    sc_snapshot_text(snapshot, widget, number,
                     strength == 1 ? sc_rgba_of(sc_region_text_color(region), 1)
                                   : sc_widget_text_color(widget, 0.4F),
                     label);

    const graphene_rect_t top = cell_box(widget, 0, region);
    const float strip = HEADER_HEIGHT - STRIP_HEIGHT - 1;
    sc_snapshot_box(snapshot, color,
                    GRAPHENE_RECT_INIT(top.origin.x, strip, top.size.width, STRIP_HEIGHT));
    if (region % NUMBER_EVERY == 0)
        sc_snapshot_text(snapshot, widget, number, sc_widget_text_color(widget, 0.7F),
                         GRAPHENE_RECT_INIT(top.origin.x, 0, top.size.width, strip));
}

static void draw_row(GtkWidget *widget, GtkSnapshot *snapshot, ScRegionSet used, int row,
                     ScRegionSet mask)
{
    const float strength = strength_of(used, row);
    if (mask == 0) {
        sc_snapshot_box(snapshot, sc_rgba_of(DRAWS_ALL, 0.45F * strength), row_box(widget, row));
        if (strength == 1)
            sc_snapshot_text(snapshot, widget, _("empty: draws everything"),
                             sc_widget_text_color(widget, 1), row_box(widget, row));
        return;
    }
    for (int column = 0; column < SC_REGION_COUNT; column++) {
        const float alpha = MIN(strength, strength_of(used, column));
        GdkRGBA color = sc_widget_text_color(widget, 0.1F * alpha);
        if (mask & sc_region_bit(column))
            color = column == row ? sc_widget_text_color(widget, 0.9F * alpha)
                                  : sc_rgba_of(DRAWN, alpha);
        else if (column == row)
            color = sc_rgba_of(HIDES_ITSELF, 0.7F * alpha);
        sc_snapshot_box(snapshot, color, cell_box(widget, row, column));
    }
}

static void outline(GtkSnapshot *snapshot, GdkRGBA color, graphene_rect_t box)
{
    GskRoundedRect shape;
    graphene_rect_inset(&box, -1, -1);
    gsk_rounded_rect_init_from_rect(&shape, &box, 0);
    gtk_snapshot_append_border(snapshot, &shape, (const float[]){1, 1, 1, 1},
                               (const GdkRGBA[]){color, color, color, color});
}

static void snapshot_matrix(GtkWidget *widget, GtkSnapshot *snapshot)
{
    const ScMatrix *matrix = SC_MATRIX(widget);
    const ScLevel *level = sc_workspace_level(matrix->workspace);
    const ScRegions *regions = sc_level_regions(level);
    const ScRegionSet used =
        sc_regions_used(regions, sc_level_grid(level)->width, sc_level_grid(level)->height);
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        draw_headings(widget, snapshot, used, region);
        draw_row(widget, snapshot, used, region, regions->masks[region]);
    }
    const int picked = sc_picked_region(matrix->workspace);
    outline(snapshot, sc_widget_text_color(widget, 0.8F),
            box_of(widget, (ScMatrixCell){picked, SC_LABEL_COLUMN},
                   (ScMatrixCell){picked, SC_REGION_COUNT - 1}));
    if (!matrix->cursor_shown)
        return;
    const ScMatrixCell at = matrix->cursor;
    const GdkRGBA beam = sc_widget_text_color(widget, 0.18F);
    sc_snapshot_box(snapshot, beam, row_box(widget, at.row));
    if (at.column != SC_LABEL_COLUMN)
        sc_snapshot_box(snapshot, beam,
                        box_of(widget, (ScMatrixCell){0, at.column},
                               (ScMatrixCell){SC_REGION_COUNT - 1, at.column}));
    outline(snapshot, (GdkRGBA){1, 0.75F, 0.1F, 1}, cell_box(widget, at.row, at.column));
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
    ScMatrix *matrix = SC_MATRIX(widget);
    ScMatrixCell cell = matrix->cursor;
    if (!by_key && !sc_matrix_cell_at(matrix, x, y, &cell))
        return FALSE;
    g_autofree char *text = sc_matrix_describe(matrix, cell);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void sc_matrix_class_init(ScMatrixClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    widget_class->snapshot = snapshot_matrix;
    widget_class->query_tooltip = query_tooltip;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID);
}

static void sc_matrix_init(ScMatrix *matrix)
{
}

GtkWidget *sc_matrix_new(ScWorkspace *workspace)
{
    ScMatrix *matrix =
        g_object_new(sc_matrix_get_type(), "name", "matrix", "focusable", TRUE, "width-request",
                     LABEL_WIDTH + SC_REGION_COUNT * MIN_COLUMN_WIDTH, "height-request",
                     HEADER_HEIGHT + SC_REGION_COUNT * ROW_HEIGHT, NULL);
    matrix->workspace = workspace;
    sc_describe(GTK_WIDGET(matrix), _("Visibility matrix"), NULL);
    gtk_widget_set_has_tooltip(GTK_WIDGET(matrix), TRUE);
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(gtk_widget_queue_draw), matrix, G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_workspace_toolbox(workspace), "options-changed",
                            G_CALLBACK(gtk_widget_queue_draw), matrix, G_CONNECT_SWAPPED);
    sc_matrix_connect_input(matrix);
    return GTK_WIDGET(matrix);
}
