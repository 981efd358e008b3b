#include "app/dock/dock-header.h"

#include "app/widgets/template.h"

#define FRAME_PROPERTY 1

G_DECLARE_FINAL_TYPE(ScDockHeader, sc_dock_header, SC, DOCK_HEADER, GtkBox)

struct _ScDockHeader {
    GtkBox parent;
    GtkWidget *title, *tabs, *close;
};

static void page_changed(PanelFrameHeader *frame_header, PanelWidget *panel)
{
    const ScDockHeader *header = SC_DOCK_HEADER(frame_header);
    gtk_label_set_text(GTK_LABEL(header->title),
                       panel != NULL ? panel_widget_get_title(panel) : "");
    gtk_widget_set_visible(header->close, panel != NULL);
    if (panel != NULL)
        gtk_actionable_set_action_target(GTK_ACTIONABLE(header->close), "s",
                                         panel_widget_get_id(panel));
}

static gboolean can_drop(PanelFrameHeader *header, PanelWidget *panel)
{
    return panel_frame_header_can_drop(PANEL_FRAME_HEADER(SC_DOCK_HEADER(header)->tabs), panel);
}

static void header_interface_init(PanelFrameHeaderInterface *interface)
{
    interface->page_changed = page_changed;
    interface->can_drop = can_drop;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(ScDockHeader, sc_dock_header, GTK_TYPE_BOX,
                              G_IMPLEMENT_INTERFACE(PANEL_TYPE_FRAME_HEADER, header_interface_init))

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    g_object_get_property(G_OBJECT(SC_DOCK_HEADER(object)->tabs), "frame", value);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    g_object_set_property(G_OBJECT(SC_DOCK_HEADER(object)->tabs), "frame", value);
}

/* At the top or bottom of the window the header is a narrow column, with no room for a title. */
static void follow_orientation(ScDockHeader *header)
{
    const GtkOrientation orientation = gtk_orientable_get_orientation(GTK_ORIENTABLE(header));
    gtk_orientable_set_orientation(GTK_ORIENTABLE(header->tabs), orientation);
    gtk_widget_set_visible(header->title, orientation == GTK_ORIENTATION_HORIZONTAL);
}

static void sc_dock_header_class_init(ScDockHeaderClass *klass)
{
    G_OBJECT_CLASS(klass)->get_property = get_property;
    G_OBJECT_CLASS(klass)->set_property = set_property;
    g_object_class_override_property(G_OBJECT_CLASS(klass), FRAME_PROPERTY, "frame");
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "dockheader");
    g_type_ensure(PANEL_TYPE_FRAME_SWITCHER);
    sc_template_set(GTK_WIDGET_CLASS(klass), "dock-header");
    SC_TEMPLATE_CHILDREN(klass, ScDockHeader, title, tabs, close);
    SC_TEMPLATE_CALLBACKS(klass, follow_orientation);
}

static void sc_dock_header_init(ScDockHeader *header)
{
    gtk_widget_init_template(GTK_WIDGET(header));
}

void sc_dock_header_install(PanelFrame *frame)
{
    if (SC_IS_DOCK_HEADER(panel_frame_get_header(frame)))
        return;
    PanelFrameHeader *header = g_object_new(sc_dock_header_get_type(), NULL);
    panel_frame_set_header(frame, header);
    page_changed(header, panel_frame_get_visible_child(frame));
}
