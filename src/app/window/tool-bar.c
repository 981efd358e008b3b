#include "app/window/tool-bar.h"

#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "app/window/option-bar.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(ScToolBar, sc_tool_bar, SC, TOOL_BAR, AdwBin)

struct _ScToolBar {
    AdwBin parent;
    ScWorkspace *workspace;
    GtkLabel *tool_name;
    GtkScrolledWindow *options;
};

G_DEFINE_FINAL_TYPE(ScToolBar, sc_tool_bar, ADW_TYPE_BIN)

static void sc_tool_bar_class_init(ScToolBarClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "tool-bar");
    SC_TEMPLATE_CHILDREN(klass, ScToolBar, tool_name, options);
}

static void sc_tool_bar_init(ScToolBar *bar)
{
    sc_template_init(GTK_WIDGET(bar));
}

static void refresh(GtkWidget *widget)
{
    const ScToolBar *bar = SC_TOOL_BAR(widget);
    gtk_label_set_text(bar->tool_name,
                       _(sc_toolbox_tool(sc_workspace_toolbox(bar->workspace))->name));
}

static void focus_options(GtkWidget *options)
{
    gtk_widget_child_focus(options, GTK_DIR_TAB_FORWARD);
}

GtkWidget *sc_tool_bar_new(ScWorkspace *workspace, GActionMap *actions)
{
    ScToolBar *bar = g_object_new(sc_tool_bar_get_type(), NULL);
    bar->workspace = workspace;
    sc_refresh_with(GTK_WIDGET(bar), refresh);
    sc_refresh_on(GTK_WIDGET(bar), G_OBJECT(sc_workspace_toolbox(workspace)), "options-changed");
    GtkWidget *options = sc_option_bar_new(workspace);
    gtk_scrolled_window_set_child(bar->options, options);
    g_autoptr(GSimpleAction) focus = g_simple_action_new("focus-tool-options", NULL);
    g_signal_connect_object(focus, "activate", G_CALLBACK(focus_options), options,
                            G_CONNECT_SWAPPED);
    g_action_map_add_action(actions, G_ACTION(focus));
    return GTK_WIDGET(bar);
}
