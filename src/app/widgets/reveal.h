/* Scrolling a list to one of its rows. */
#pragma once

#include <gtk/gtk.h>

/* For a GtkListView or a GtkGridView. The row may have been added since the last frame. */
void sc_reveal_row(GtkWidget *view, guint position);
