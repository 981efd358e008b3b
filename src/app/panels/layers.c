#include "app/panels/layers.h"

#include "app/panels/layer-row.h"
#include "app/widgets/key-list.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/reveal.h"
#include "app/widgets/template.h"
#include "model/records/scenario.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(ScLayersPanel, sc_layers_panel, SC, LAYERS_PANEL, GtkBox)

struct _ScLayersPanel {
    GtkBox parent;
    ScWorkspace *workspace;
    ScKeyList *list;
    GtkListView *view;
    GtkWidget *delete_button, *move_button;
};

G_DEFINE_FINAL_TYPE(ScLayersPanel, sc_layers_panel, GTK_TYPE_BOX)

static void refresh(GtkWidget *widget)
{
    const ScLayersPanel *panel = SC_LAYERS_PANEL(widget);
    const ScDocument *document = sc_workspace_document(panel->workspace);
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    ScKey key = {SC_KIND_LAYER, SC_NO_ID};
    g_array_append_val(keys, key);
    for (ScWalk walk = sc_level_walk(sc_document_level(document), SC_KIND_BIT(SC_KIND_LAYER));
         sc_walk_next(&walk);) {
        key = sc_record_key(walk.record);
        g_array_append_val(keys, key);
    }
    sc_key_list_take(panel->list, keys);
    gtk_widget_set_sensitive(panel->delete_button, sc_document_current_layer(document) != SC_NO_ID);
    gtk_widget_set_sensitive(panel->move_button,
                             sc_selection_count(sc_document_selection(document)) > 0);
}

static void add_layer(ScLayersPanel *panel)
{
    ScDocument *document = sc_workspace_document(panel->workspace);
    ScEdit *edit = sc_document_edit(document, _("Add Layer"));
    const ScKey key = sc_edit_add(edit, sc_record_new(SC_KIND_LAYER));
    if (!sc_workspace_apply(panel->workspace, edit))
        return;
    sc_document_set_current_layer(document, key.id);
    refresh(GTK_WIDGET(panel));
    sc_reveal_row(GTK_WIDGET(panel->view), sc_key_list_find(panel->list, key));
}

static void delete_layer(ScLayersPanel *panel)
{
    ScDocument *document = sc_workspace_document(panel->workspace);
    const ScId layer = sc_document_current_layer(document);
    if (layer == SC_NO_ID)
        return;
    ScEdit *edit = sc_document_edit(document, _("Delete Layer"));
    for (ScWalk walk = sc_level_walk_all(sc_document_level(document), SC_NODE_KINDS);
         sc_walk_next(&walk);) {
        /* Instances follow their originals. */
        if (walk.record->layer == layer && walk.record->original == SC_NO_ID)
            sc_edit_change(edit, walk.record)->layer = SC_NO_ID;
    }
    for (ScWalk walk = sc_level_walk(sc_document_level(document), SC_KIND_BIT(SC_KIND_SCENARIO));
         sc_walk_next(&walk);)
        sc_scenario_set_layer_off(SC_EDIT(ScScenario, edit, walk.record), layer, false);
    sc_edit_remove(edit, (ScKey){SC_KIND_LAYER, layer});
    sc_workspace_apply(panel->workspace, edit);
}

static void move_selection(ScLayersPanel *panel)
{
    ScDocument *document = sc_workspace_document(panel->workspace);
    const ScSelection *selection = sc_document_selection(document);
    ScEdit *edit = sc_document_edit(document, _("Move to Layer"));
    guint moved = 0;
    for (guint i = 0; i < sc_selection_count(selection); i++) {
        const ScKey key = sc_selection_keys(selection)[i];
        if ((SC_KIND_BIT(key.kind) & SC_NODE_KINDS) == 0)
            continue;
        sc_edit_change(edit, sc_level_find(sc_document_level(document), key))->layer =
            sc_document_current_layer(document);
        moved++;
    }
    if (sc_workspace_apply(panel->workspace, edit))
        sc_workspace_notify(panel->workspace,
                            ngettext("Moved %'u thing", "Moved %'u things", moved), moved);
}

static void sc_layers_panel_class_init(ScLayersPanelClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "layers-panel");
    SC_TEMPLATE_CHILDREN(klass, ScLayersPanel, view, delete_button, move_button);
    SC_TEMPLATE_CALLBACKS(klass, add_layer, delete_layer, move_selection);
}

static void sc_layers_panel_init(ScLayersPanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
    sc_button_let_shrink(panel->move_button);
}

static void set_up_row(ScWorkspace *workspace, GtkListItem *item)
{
    gtk_list_item_set_child(item, sc_layer_row_new(workspace));
}

static void bind_row(GtkListItemFactory *factory, GtkListItem *item)
{
    sc_layer_row_bind(SC_LAYER_ROW(gtk_list_item_get_child(item)), sc_list_item_key(item).id);
}

static void on_activated(ScLayersPanel *panel, guint position)
{
    sc_document_set_current_layer(sc_workspace_document(panel->workspace),
                                  sc_key_list_key(panel->list, position).id);
}

GtkWidget *sc_layers_panel_new(ScWorkspace *workspace)
{
    ScLayersPanel *panel = g_object_new(sc_layers_panel_get_type(), NULL);
    ScSelection *selection = sc_workspace_selection(workspace);
    panel->workspace = workspace;
    panel->list = sc_key_list_new(selection);
    g_autoptr(GtkListItemFactory) rows = gtk_signal_list_item_factory_new();
    g_signal_connect_swapped(rows, "setup", G_CALLBACK(set_up_row), workspace);
    g_signal_connect(rows, "bind", G_CALLBACK(bind_row), NULL);
    gtk_list_view_set_factory(panel->view, rows);
    /* Choosing a layer must leave the selection alone, so that it can be moved there. */
    g_autoptr(GtkNoSelection) model = gtk_no_selection_new(G_LIST_MODEL(panel->list));
    gtk_list_view_set_model(panel->view, GTK_SELECTION_MODEL(model));
    g_signal_connect_swapped(panel->view, "activate", G_CALLBACK(on_activated), panel);

    sc_refresh_with(GTK_WIDGET(panel), refresh);
    sc_refresh_on(GTK_WIDGET(panel), G_OBJECT(sc_workspace_document(workspace)), "state-changed");
    sc_refresh_on(GTK_WIDGET(panel), G_OBJECT(selection), "changed");
    return GTK_WIDGET(panel);
}
