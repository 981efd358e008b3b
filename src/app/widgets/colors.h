/* Colours for the widgets that draw themselves. */
#pragma once

#include "model/base/color.h"

#include <gtk/gtk.h>

/* The widget's text colour. */
GdkRGBA sc_widget_text_color(GtkWidget *widget, float alpha);
GdkRGBA sc_rgba_of(ScColor color, float alpha);
void sc_use_color(cairo_t *cairo, ScColor color);
