/* A button in each region's colour, which picks it for painting. */
#include "app/regions/widgets.h"
#include "app/widgets/parts.h"
#include "model/display/region-style.h"

#include <glib/gi18n.h>

#define SWATCHES_IN_ROW 16
#define SWATCH_WIDTH 19
#define SWATCH_HEIGHT 14

G_DECLARE_FINAL_TYPE(ScSwatch, sc_swatch, SC, SWATCH, GtkButton)

struct _ScSwatch {
    GtkButton parent;
    ScWorkspace *workspace;
    int region;
};

G_DEFINE_FINAL_TYPE(ScSwatch, sc_swatch, GTK_TYPE_BUTTON)

static void snapshot_swatch(GtkWidget *widget, GtkSnapshot *snapshot)
{
    const ScSwatch *swatch = SC_SWATCH(widget);
    const GdkRGBA ink = sc_rgba_of(sc_region_text_color(swatch->region), 1);
    graphene_rect_t box =
        GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
    if (swatch->region == sc_picked_region(swatch->workspace)) {
        sc_snapshot_box(snapshot, (GdkRGBA){1, 1, 1, 1}, box);
        graphene_rect_inset(&box, 1, 1);
        sc_snapshot_box(snapshot, (GdkRGBA){0, 0, 0, 1}, box);
    }
    graphene_rect_inset(&box, 1, 1);
    g_autofree char *number = g_strdup_printf("%d", swatch->region);
    sc_snapshot_box(snapshot, sc_rgba_of(sc_region_color(swatch->region), 1), box);
    sc_snapshot_text(snapshot, widget, number, ink, box);
}

static void swatch_clicked(GtkButton *button)
{
    sc_pick_region(SC_SWATCH(button)->workspace, SC_SWATCH(button)->region);
}

static void sc_swatch_class_init(ScSwatchClass *klass)
{
    GTK_WIDGET_CLASS(klass)->snapshot = snapshot_swatch;
    GTK_BUTTON_CLASS(klass)->clicked = swatch_clicked;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "regionswatch");
}

static void sc_swatch_init(ScSwatch *swatch)
{
    gtk_widget_set_size_request(GTK_WIDGET(swatch), SWATCH_WIDTH, SWATCH_HEIGHT);
    gtk_widget_set_focus_on_click(GTK_WIDGET(swatch), FALSE);
}

GtkWidget *sc_region_swatches_new(ScWorkspace *workspace)
{
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "valign", GTK_ALIGN_CENTER, NULL);
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        ScSwatch *swatch = g_object_new(sc_swatch_get_type(), NULL);
        swatch->workspace = workspace;
        swatch->region = region;
        g_autofree char *name = g_strdup_printf(_("Region %d"), region);
        sc_describe(GTK_WIDGET(swatch), name, name);
        g_signal_connect_object(sc_workspace_toolbox(workspace), "options-changed",
                                G_CALLBACK(gtk_widget_queue_draw), swatch, G_CONNECT_SWAPPED);
        gtk_grid_attach(GTK_GRID(grid), GTK_WIDGET(swatch), region % SWATCHES_IN_ROW,
                        region / SWATCHES_IN_ROW, 1, 1);
    }
    return grid;
}
