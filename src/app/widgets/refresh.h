/* Listeners mark themselves dirty, and catch up once before the next draw. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

typedef void (*ScRefreshFunc)(GtkWidget *widget);

/* Gives the widget its one refresh function, and marks it dirty. A widget that is not on screen
 * waits until it is. */
void sc_refresh_with(GtkWidget *widget, ScRefreshFunc refresh);
/* Marks the widget dirty on each emission of a signal that returns nothing. */
void sc_refresh_on(GtkWidget *widget, GObject *source, const char *signal);
/* Marks it dirty when records of these kinds change. */
void sc_refresh_on_kinds(GtkWidget *widget, ScDocument *document, ScKinds kinds);
void sc_refresh_queue(GtkWidget *widget);
/* For the handlers of its controls: false while the widget is being built, refreshed or destroyed.
 */
bool sc_is_user_input(GtkWidget *widget);
