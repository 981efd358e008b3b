#include "app/widgets/submenus.h"

#include <gtk/gtk.h>

#define OPEN_KEY "sc-open-submenu"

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

static void on_unmap(GtkWidget *submenu, GtkWidget *bar)
{
    g_signal_handlers_disconnect_by_func(submenu, on_unmap, bar);
    if (g_object_get_data(G_OBJECT(bar), OPEN_KEY) == submenu)
        g_object_set_data(G_OBJECT(bar), OPEN_KEY, NULL);
    g_idle_add_once(lift_shield, g_object_ref(bar));
}

static gboolean on_any_map(GSignalInvocationHint *hint, guint count, const GValue *values,
                           gpointer data)
{
    GtkWidget *submenu = g_value_get_object(&values[0]);
    if (!GTK_IS_POPOVER_MENU(submenu) ||
        !GTK_IS_POPOVER_MENU(gtk_widget_get_native(gtk_widget_get_parent(submenu))))
        return TRUE;
    GtkWidget *bar = gtk_widget_get_ancestor(submenu, GTK_TYPE_POPOVER_MENU_BAR);
    if (bar != NULL) {
        g_object_set_data(G_OBJECT(bar), OPEN_KEY, submenu);
        let_menus_be_pointed_at(bar, submenu);
        g_signal_connect(submenu, "unmap", G_CALLBACK(on_unmap), bar);
    }
    return TRUE;
}

void sc_submenus_shield_menu_bar(void)
{
    g_autoptr(GTypeClass) widget_class = g_type_class_ref(GTK_TYPE_WIDGET);
    g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, on_any_map, NULL, NULL);
}
