#include "app/widgets/selection-menu.h"

void sc_selection_menu_show(GtkWidget **menu, GtkWidget *parent, double x, double y)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/app/sconce/Sconce/ui/context-menu.ui");
    g_clear_pointer(menu, gtk_widget_unparent);
    /* Beside the pointer it slides up to fit the screen. Below it, it would be cut short. */
    *menu = g_object_new(GTK_TYPE_POPOVER_MENU, "has-arrow", FALSE, "position", GTK_POS_RIGHT,
                         "valign", GTK_ALIGN_START, "name", "context-menu", NULL);
    gtk_widget_set_parent(*menu, parent);
    gtk_popover_menu_set_menu_model(GTK_POPOVER_MENU(*menu),
                                    G_MENU_MODEL(gtk_builder_get_object(builder, "menu")));
    gtk_popover_set_pointing_to(GTK_POPOVER(*menu), &(GdkRectangle){(int)x, (int)y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(*menu));
}
