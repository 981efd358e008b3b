#include "app/panels/history.h"

#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/reveal.h"
#include "app/widgets/template.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(ScHistoryPanel, sc_history_panel, SC, HISTORY_PANEL, GtkBox)

struct _ScHistoryPanel {
    GtkBox parent;
    ScWorkspace *workspace;
    GtkStringList *names; /* row 0 is the level before any step */
    GtkSingleSelection *current;
    GtkWidget *view, *advice;
    GtkLabel *memory;
};

G_DEFINE_FINAL_TYPE(ScHistoryPanel, sc_history_panel, GTK_TYPE_BOX)

static void list_steps(const ScHistoryPanel *panel, const ScHistory *history)
{
    const guint length = sc_history_length(history);
    const guint listed = g_list_model_get_n_items(G_LIST_MODEL(panel->names)) - 1;
    guint same = 0;
    while (same < MIN(length, listed) &&
           g_str_equal(gtk_string_list_get_string(panel->names, same + 1),
                       sc_history_name(history, same)))
        same++;
    g_autofree const char **rest = g_new0(const char *, length - same + 1);
    for (guint step = same; step < length; step++)
        rest[step - same] = sc_history_name(history, step);
    gtk_string_list_splice(panel->names, same + 1, listed - same, rest);
}

static void refresh(GtkWidget *widget)
{
    ScHistoryPanel *panel = SC_HISTORY_PANEL(widget);
    const ScHistory *history = sc_document_history(sc_workspace_document(panel->workspace));
    list_steps(panel, history);
    gtk_single_selection_set_selected(panel->current, sc_history_position(history));
    gtk_widget_set_visible(panel->advice, sc_history_length(history) == 0);
    sc_reveal_row(panel->view, sc_history_position(history));
    g_autofree char *used = g_format_size_full(sc_history_bytes(history), G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *limit = g_format_size_full(SC_DEFAULT_HISTORY_BYTES, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *text = g_strdup_printf(_("%s of %s"), used, limit);
    gtk_label_set_text(panel->memory, text);
}

static void on_chosen(ScHistoryPanel *panel)
{
    const guint position = gtk_single_selection_get_selected(panel->current);
    if (sc_is_user_input(GTK_WIDGET(panel)) && position != GTK_INVALID_LIST_POSITION)
        sc_document_go_to(sc_workspace_document(panel->workspace), position);
}

static void sc_history_panel_class_init(ScHistoryPanelClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "history-panel");
    SC_TEMPLATE_CHILDREN(klass, ScHistoryPanel, view, current, names, advice, memory);
    SC_TEMPLATE_CALLBACKS(klass, on_chosen);
}

static void sc_history_panel_init(ScHistoryPanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
    g_autoptr(GtkListItemFactory) rows = sc_text_factory_new();
    gtk_list_view_set_factory(GTK_LIST_VIEW(panel->view), rows);
}

GtkWidget *sc_history_panel_new(ScWorkspace *workspace)
{
    ScHistoryPanel *panel = g_object_new(sc_history_panel_get_type(), NULL);
    panel->workspace = workspace;
    sc_refresh_with(GTK_WIDGET(panel), refresh);
    sc_refresh_on(GTK_WIDGET(panel), G_OBJECT(sc_workspace_document(workspace)), "state-changed");
    return GTK_WIDGET(panel);
}
