/* The region tool's part of the tool bar. */
#include "app/regions/widgets.h"
#include "app/widgets/entry.h"
#include "app/widgets/parts.h"
#include "model/display/region-style.h"

#include <glib/gi18n.h>

#define SWATCHES_IN_ROW 16
#define SWATCH_WIDTH 19
#define SWATCH_HEIGHT 14
#define SIZE_CHARS 3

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

static GtkWidget *swatches_new(ScWorkspace *workspace)
{
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "valign", GTK_ALIGN_CENTER, NULL);
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        ScSwatch *swatch = g_object_new(sc_swatch_get_type(), NULL);
        swatch->workspace = workspace;
        swatch->region = region;
        g_autofree char *name = g_strdup_printf(_("Region %d"), region);
        sc_describe(GTK_WIDGET(swatch), name, name);
        g_signal_connect_object(workspace->toolbox, "options-changed",
                                G_CALLBACK(gtk_widget_queue_draw), swatch, G_CONNECT_SWAPPED);
        gtk_grid_attach(GTK_GRID(grid), GTK_WIDGET(swatch), region % SWATCHES_IN_ROW,
                        region / SWATCHES_IN_ROW, 1, 1);
    }
    return grid;
}

static void show_size(ScEntry *entry, ScToolbox *toolbox)
{
    sc_entry_show_number(entry, sc_toolbox_options(toolbox).region_brush);
    gtk_widget_set_sensitive(GTK_WIDGET(entry), !sc_toolbox_options(toolbox).region_fill);
}

static void on_size(ScToolbox *toolbox, double size, ScEntry *entry)
{
    ScToolOptions options = sc_toolbox_options(toolbox);
    options.region_brush = (int)lround(size);
    sc_toolbox_set_options(toolbox, &options);
    /* It may round to the size that it had, of which the toolbox does not tell. */
    show_size(entry, toolbox);
}

static void on_fill(ScToolbox *toolbox, GtkToggleButton *button)
{
    ScToolOptions options = sc_toolbox_options(toolbox);
    options.region_fill = gtk_toggle_button_get_active(button);
    sc_toolbox_set_options(toolbox, &options);
}

static void show_with_tool(GtkWidget *group, ScToolbox *toolbox)
{
    gtk_widget_set_visible(group, sc_toolbox_tool(toolbox) == SC_TOOL_REGION);
}

GtkWidget *sc_region_options_new(ScWorkspace *workspace)
{
    ScToolbox *toolbox = workspace->toolbox;
    GtkWidget *size = sc_number_entry_new(1, SC_MAX_REGION_BRUSH, 1);
    g_object_set(size, "name", "region-brush", "width-chars", SIZE_CHARS, "max-width-chars",
                 SIZE_CHARS, "hexpand", FALSE, NULL);
    sc_describe(size, _("Brush size"), _("The brush’s width in cells ([ and ])"));
    g_signal_connect_object(size, "number", G_CALLBACK(on_size), toolbox, G_CONNECT_SWAPPED);
    g_signal_connect_object(toolbox, "options-changed", G_CALLBACK(show_size), size,
                            G_CONNECT_SWAPPED);
    show_size(SC_ENTRY(size), toolbox);
    GtkWidget *fill = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "name", "region-fill", "label",
                                   _("Fill"), "focus-on-click", FALSE, "tooltip-text",
                                   _("A click fills the patch of one region that it is on"), NULL);
    g_signal_connect_object(fill, "toggled", G_CALLBACK(on_fill), toolbox, G_CONNECT_SWAPPED);

    GtkWidget *group = sc_row_new();
    gtk_widget_add_css_class(group, "option-group");
    gtk_box_append(GTK_BOX(group), swatches_new(workspace));
    gtk_box_append(GTK_BOX(group), gtk_label_new(_("Size")));
    gtk_box_append(GTK_BOX(group), size);
    gtk_box_append(GTK_BOX(group), fill);
    g_signal_connect_object(toolbox, "options-changed", G_CALLBACK(show_with_tool), group,
                            G_CONNECT_SWAPPED);
    show_with_tool(group, toolbox);
    return group;
}
