#include "app/widgets/template.h"

#include "app/widgets/color-button.h"
#include "app/widgets/entry.h"
#include "app/widgets/form-row.h"
#include "app/widgets/parts.h"

void sc_template_set(GtkWidgetClass *klass, const char *name)
{
    g_type_ensure(SC_TYPE_COLOR_BUTTON);
    g_type_ensure(SC_TYPE_ENTRY);
    g_type_ensure(SC_TYPE_FORM_ROW);
    g_autofree char *path = g_strconcat("/app/sconce/Sconce/ui/", name, ".ui", NULL);
    gtk_widget_class_set_template_from_resource(klass, path);
}

static void end_search(GtkEditable *entry)
{
    gtk_editable_set_text(entry, "");
    gtk_widget_activate_action(GTK_WIDGET(entry), "win.focus-viewport", NULL);
}

static void adapt(GtkWidget *widget)
{
    const bool shrinks = gtk_widget_has_css_class(widget, "shrinks");
    if (GTK_IS_DROP_DOWN(widget)) {
        if (shrinks)
            sc_drop_down_prepare(GTK_DROP_DOWN(widget));
        return;
    }
    if (shrinks)
        sc_button_let_shrink(widget);
    else if (GTK_IS_SCALE(widget))
        sc_ignore_wheel(widget);
    else if (GTK_IS_VIEWPORT(widget))
        gtk_viewport_set_scroll_to_focus(GTK_VIEWPORT(widget), TRUE);
    else if (GTK_IS_SEARCH_ENTRY(widget))
        g_signal_connect(widget, "stop-search", G_CALLBACK(end_search), NULL);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child))
        adapt(child);
}

void sc_template_init(GtkWidget *widget)
{
    gtk_widget_init_template(widget);
    adapt(widget);
}
