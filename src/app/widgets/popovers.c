#include "app/widgets/popovers.h"

#include <gtk/gtk.h>

#define MUTED_KEY "sc-muted-tooltips"
#define OPEN_KEY "sc-open-submenu"

static void unmute(gpointer widget)
{
    gtk_widget_set_has_tooltip(widget, TRUE);
    g_object_unref(widget);
}

static void mute(GtkWidget *widget, const GtkWidget *popover, GPtrArray *muted)
{
    if (widget == popover || !gtk_widget_get_mapped(widget))
        return;
    if (gtk_widget_get_has_tooltip(widget)) {
        gtk_widget_set_has_tooltip(widget, FALSE);
        g_ptr_array_add(muted, g_object_ref(widget));
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child))
        mute(child, popover, muted);
}

static void restore_tooltips(GObject *popover)
{
    g_object_set_data(popover, MUTED_KEY, NULL);
    g_signal_handlers_disconnect_by_func(popover, restore_tooltips, NULL);
}

/* While a popover is open, GTK shows the tooltips of the window behind it. It places them as if
 * they were the popover's, and with a critical warning when that is off the screen. */
static void mute_tooltips_behind(GtkWidget *popover)
{
    GPtrArray *muted = g_ptr_array_new_with_free_func(unmute);
    mute(GTK_WIDGET(gtk_widget_get_root(popover)), popover, muted);
    g_object_set_data_full(G_OBJECT(popover), MUTED_KEY, muted, (GDestroyNotify)g_ptr_array_unref);
    g_signal_connect(popover, "unmap", G_CALLBACK(restore_tooltips), NULL);
}

/* All of them, unless `open` is inside one. */
static void let_menus_be_pointed_at(GtkWidget *bar, GtkWidget *open)
{
    for (GtkWidget *menu = gtk_widget_get_first_child(bar); menu != NULL;
         menu = gtk_widget_get_next_sibling(menu))
        gtk_widget_set_can_target(menu, open == NULL || gtk_widget_is_ancestor(open, menu));
}

/* Another submenu may have opened meanwhile. */
static void lift_shield(gpointer bar)
{
    let_menus_be_pointed_at(bar, g_object_get_data(bar, OPEN_KEY));
    g_object_unref(bar);
}

static void on_submenu_closed(GtkWidget *submenu, GtkWidget *bar)
{
    g_signal_handlers_disconnect_by_func(submenu, on_submenu_closed, bar);
    if (g_object_get_data(G_OBJECT(bar), OPEN_KEY) == submenu)
        g_object_set_data(G_OBJECT(bar), OPEN_KEY, NULL);
    g_idle_add_once(lift_shield, g_object_ref(bar));
}

/* When a submenu closes, GTK takes the pointer's place in it for a place in the window. For the
 * first item that lies on the menu bar, which then opens another menu. */
static void shield_menu_bar(GtkWidget *submenu)
{
    GtkWidget *bar = gtk_widget_get_ancestor(submenu, GTK_TYPE_POPOVER_MENU_BAR);
    if (bar == NULL)
        return;
    g_object_set_data(G_OBJECT(bar), OPEN_KEY, submenu);
    let_menus_be_pointed_at(bar, submenu);
    g_signal_connect(submenu, "unmap", G_CALLBACK(on_submenu_closed), bar);
}

static gboolean on_any_map(GSignalInvocationHint *hint, guint count, const GValue *values,
                           gpointer data)
{
    GtkWidget *widget = g_value_get_object(&values[0]);
    if (GTK_IS_POPOVER(widget))
        mute_tooltips_behind(widget);
    if (GTK_IS_POPOVER_MENU(widget) &&
        GTK_IS_POPOVER_MENU(gtk_widget_get_native(gtk_widget_get_parent(widget))))
        shield_menu_bar(widget);
    return TRUE;
}

void sc_popovers_install_workarounds(void)
{
    /* A class has its signals only once it is in use. */
    g_autoptr(GTypeClass) widget_class = g_type_class_ref(GTK_TYPE_WIDGET);
    g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, on_any_map, NULL, NULL);
}
