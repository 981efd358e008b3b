#include "app/window/tool-bar.h"

#include "app/widgets/parts.h"
#include "app/widgets/template.h"
#include "app/window/option-bar.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(ScToolBar, sc_tool_bar, SC, TOOL_BAR, AdwBin)

struct _ScToolBar {
    AdwBin parent;
    GtkBox *tools;
    GtkScrolledWindow *options;
};

G_DEFINE_FINAL_TYPE(ScToolBar, sc_tool_bar, ADW_TYPE_BIN)

static void sc_tool_bar_class_init(ScToolBarClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "tool-bar");
    SC_TEMPLATE_CHILDREN(klass, ScToolBar, tools, options);
}

static GtkWidget *new_tool_button(const ScToolType *tool)
{
    guint key = 0;
    GdkModifierType modifiers = 0;
    gtk_accelerator_parse(tool->key, &key, &modifiers);
    g_autofree char *key_label = gtk_accelerator_get_label(key, modifiers);
    g_autofree char *tooltip = g_strdup_printf("%s (%s)", _(tool->name), key_label);
    g_autofree char *name = g_strconcat("tool-", tool->id, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "name", name, "icon-name", tool->icon,
                                     "has-frame", FALSE, "action-name", "win.tool", "action-target",
                                     g_variant_new_string(tool->id), NULL);
    gtk_widget_add_css_class(button, "tool");
    sc_describe(button, _(tool->name), tooltip);
    return button;
}

static void sc_tool_bar_init(ScToolBar *bar)
{
    sc_template_init(GTK_WIDGET(bar));
    for (const ScToolType *const *tool = sc_tools; *tool != NULL; tool++)
        gtk_box_append(bar->tools, new_tool_button(*tool));
}

static void focus_options(GtkWidget *options)
{
    gtk_widget_child_focus(options, GTK_DIR_TAB_FORWARD);
}

GtkWidget *sc_tool_bar_new(ScWorkspace *workspace, GActionMap *actions)
{
    ScToolBar *bar = g_object_new(sc_tool_bar_get_type(), NULL);
    GtkWidget *options = sc_option_bar_new(workspace);
    gtk_scrolled_window_set_child(bar->options, options);
    g_autoptr(GSimpleAction) focus = g_simple_action_new("focus-tool-options", NULL);
    g_signal_connect_object(focus, "activate", G_CALLBACK(focus_options), options,
                            G_CONNECT_SWAPPED);
    g_action_map_add_action(actions, G_ACTION(focus));
    return GTK_WIDGET(bar);
}
