#include "app/dock/dock-panel.h"

#include "app/dock/dock-header.h"

#include <adwaita.h>

#define EXTRA_HEIGHT_KEY "sc-extra-height"
#define DEFAULT_HEIGHT 250
#define HEADER_HEIGHT 32
#define MIN_WIDTH 200
#define MIN_HEIGHT 110

/* Later versions of libadwaita also measure the tabs that are behind. */
static int wanted_height(GtkWidget *holder)
{
    const int extra = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(holder), EXTRA_HEIGHT_KEY));
    GtkWidget *column = gtk_widget_get_ancestor(holder, PANEL_TYPE_PANED);
    if (!gtk_widget_get_mapped(holder) || column == NULL)
        return DEFAULT_HEIGHT;
    /* Only what is left once a neighbour has its own height. */
    const int spare = gtk_widget_get_height(column) - 2 * (DEFAULT_HEIGHT + HEADER_HEIGHT);
    return DEFAULT_HEIGHT + CLAMP(spare, 0, extra);
}

static void measure(GtkWidget *holder, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
    gtk_widget_measure(gtk_widget_get_first_child(holder), orientation, -1, minimum, natural, NULL,
                       NULL);
    if (orientation == GTK_ORIENTATION_VERTICAL)
        *natural = MAX(*minimum, wanted_height(holder));
}

static void allocate(GtkWidget *holder, int width, int height, int baseline)
{
    gtk_widget_allocate(gtk_widget_get_first_child(holder), width, height, -1, NULL);
}

/* Dropping a panel beside another makes a frame, and libpanel 1.0 does not tell of that. */
static void adapt_frame(GtkWidget *panel)
{
    GtkWidget *frame = gtk_widget_get_ancestor(panel, PANEL_TYPE_FRAME);
    if (frame == NULL)
        return;
    sc_dock_header_install(PANEL_FRAME(frame));
    /* Else one of the frames takes Ctrl+Home, Ctrl+Tab and the like from the whole window. */
    adw_tab_view_set_shortcuts(ADW_TAB_VIEW(gtk_widget_get_ancestor(panel, ADW_TYPE_TAB_VIEW)),
                               ADW_TAB_VIEW_SHORTCUT_NONE);
}

PanelWidget *sc_dock_panel_new(GtkWidget *content, int extra_height)
{
    GtkWidget *holder =
        g_object_new(ADW_TYPE_BIN, "child", content, "width-request", MIN_WIDTH, "height-request",
                     MIN_HEIGHT, "hexpand", TRUE, "vexpand", TRUE, NULL);
    g_object_set_data(G_OBJECT(holder), EXTRA_HEIGHT_KEY, GINT_TO_POINTER(extra_height));
    g_signal_connect_after(holder, "map", G_CALLBACK(gtk_widget_queue_resize), NULL);
    g_signal_connect_after(holder, "unmap", G_CALLBACK(gtk_widget_queue_resize), NULL);
    gtk_widget_set_layout_manager(holder, gtk_custom_layout_new(NULL, measure, allocate));

    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                         gtk_named_action_new("win.focus-viewport")));
    gtk_widget_add_controller(holder, keys);

    PanelWidget *panel = g_object_new(PANEL_TYPE_WIDGET, "child", holder, NULL);
    g_signal_connect(panel, "map", G_CALLBACK(adapt_frame), NULL);
    return panel;
}
