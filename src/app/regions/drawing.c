#include "app/regions/widgets.h"

#define TEXT_PIXELS 9

void sc_snapshot_box(GtkSnapshot *snapshot, GdkRGBA color, graphene_rect_t box)
{
    gtk_snapshot_append_color(snapshot, &color, &box);
}

void sc_snapshot_text(GtkSnapshot *snapshot, GtkWidget *widget, const char *text, GdkRGBA color,
                      graphene_rect_t box)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_size_new_absolute(TEXT_PIXELS * PANGO_SCALE));
    pango_layout_set_attributes(layout, attributes);
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    const graphene_point_t corner = {roundf(box.origin.x + (box.size.width - width) / 2),
                                     roundf(box.origin.y + (box.size.height - height) / 2)};
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &corner);
    gtk_snapshot_append_layout(snapshot, layout, &color);
    gtk_snapshot_restore(snapshot);
}
