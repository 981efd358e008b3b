#pragma once

#include <gtk/gtk.h>

/* The widget's text colour. */
GdkRGBA sc_ink_of(GtkWidget *widget, float alpha);
