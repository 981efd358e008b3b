/* Listeners mark themselves dirty, and catch up once before the next draw. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

typedef void (*ScRefreshFunc)(GtkWidget *widget);

/* Gives the widget its one refresh function, and marks it dirty. A widget that is not on screen
 * waits until it is. */
void sc_refresh_with(GtkWidget *widget, ScRefreshFunc refresh);
/* Marks the widget dirty on each emission of a signal that returns nothing. */
void sc_refresh_on(GtkWidget *widget, GObject *source, const char *signal);
void sc_refresh_queue(GtkWidget *widget);
