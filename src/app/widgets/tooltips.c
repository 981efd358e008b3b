#include "app/widgets/tooltips.h"

#include <gtk/gtk.h>

#define MUTED_KEY "sc-muted-tooltips"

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

static void on_unmap(GObject *popover)
{
    g_object_set_data(popover, MUTED_KEY, NULL);
    g_signal_handlers_disconnect_by_func(popover, on_unmap, NULL);
}

static gboolean on_any_map(GSignalInvocationHint *hint, guint count, const GValue *values,
                           gpointer data)
{
    GtkWidget *popover = g_value_get_object(&values[0]);
    if (!GTK_IS_POPOVER(popover))
        return TRUE;
    GPtrArray *muted = g_ptr_array_new_with_free_func(unmute);
    mute(GTK_WIDGET(gtk_widget_get_root(popover)), popover, muted);
    g_object_set_data_full(G_OBJECT(popover), MUTED_KEY, muted, (GDestroyNotify)g_ptr_array_unref);
    g_signal_connect(popover, "unmap", G_CALLBACK(on_unmap), NULL);
    return TRUE;
}

void sc_tooltips_yield_to_popovers(void)
{
    /* A class has its signals only once it is in use. */
    g_autoptr(GTypeClass) widget_class = g_type_class_ref(GTK_TYPE_WIDGET);
    g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, on_any_map, NULL, NULL);
}
