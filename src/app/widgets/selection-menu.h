/* The context menu with the commands that apply to the selection. */
#pragma once

#include <gtk/gtk.h>

/* Opens it at a place in `parent`, in the stead of the one in `menu`, which may hold NULL. */
void sc_selection_menu_show(GtkWidget **menu, GtkWidget *parent, double x, double y);
