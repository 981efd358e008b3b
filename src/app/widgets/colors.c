#include "app/widgets/colors.h"

GdkRGBA sc_widget_text_color(GtkWidget *widget, float alpha)
{
    /* From GTK 4.10 on, this is gtk_widget_get_color(). */
    GdkRGBA ink;
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &ink);
    ink.alpha = alpha;
    return ink;
}

GdkRGBA sc_rgba_of(ScColor color, float alpha)
{
    const vec3s unit = sc_color_unit(color);
    return (GdkRGBA){unit.x, unit.y, unit.z, alpha};
}

void sc_use_color(cairo_t *cairo, ScColor color)
{
    const vec3s unit = sc_color_unit(color);
    cairo_set_source_rgb(cairo, unit.x, unit.y, unit.z);
}
