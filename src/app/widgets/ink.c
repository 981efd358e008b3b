#include "app/widgets/ink.h"

GdkRGBA sc_ink_of(GtkWidget *widget, float alpha)
{
    /* From GTK 4.10 on, this is gtk_widget_get_color(). */
    GdkRGBA ink;
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &ink);
    ink.alpha = alpha;
    return ink;
}
