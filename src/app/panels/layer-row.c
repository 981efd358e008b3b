#include "app/panels/layer-row.h"

#include "app/widgets/entry.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/switch-button.h"
#include "app/widgets/template.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

struct _ScLayerRow {
    GtkBox parent;
    ScWorkspace *workspace;
    ScId id;
    GtkCheckButton *current, *partner;
    GtkWidget *no_layer, *name, *exported, *lock, *eye;
};

G_DEFINE_FINAL_TYPE(ScLayerRow, sc_layer_row, GTK_TYPE_BOX)

static const ScLayer *layer_of(const ScLayerRow *row)
{
    return sc_layer_cast(
        sc_level_find(sc_workspace_level(row->workspace), (ScKey){SC_KIND_LAYER, row->id}));
}

static void refresh(GtkWidget *widget)
{
    const ScLayerRow *row = SC_LAYER_ROW(widget);
    const ScLayer *layer = layer_of(row);
    gtk_check_button_set_active(
        row->current, sc_document_current_layer(sc_workspace_document(row->workspace)) == row->id);
    gtk_widget_set_visible(row->no_layer, layer == NULL);
    GtkWidget *const controls[] = {row->name, row->exported, row->lock, row->eye};
    for (size_t i = 0; i < G_N_ELEMENTS(controls); i++)
        gtk_widget_set_visible(controls[i], layer != NULL);
    if (layer == NULL)
        return;
    g_autofree char *title = sc_record_title(sc_workspace_level(row->workspace), &layer->record);
    sc_entry_show(SC_ENTRY(row->name), title);
    if (layer->exported)
        sc_icon_button_show(row->exported, "sconce-exported-symbolic",
                            _("Leave out of the Export"));
    else
        sc_icon_button_show(row->exported, "sconce-not-exported-symbolic",
                            _("Include in the Export"));
    sc_set_css_class(row->exported, "on", !layer->exported);
    sc_switch_button_show(row->lock, SC_SWITCH_LOCKED, layer->locked, false);
    sc_switch_button_show(row->eye, SC_SWITCH_HIDDEN, layer->hidden, false);
}

static void on_current_toggled(ScLayerRow *row)
{
    ScDocument *document = sc_workspace_document(row->workspace);
    if (gtk_check_button_get_active(row->current) && sc_document_current_layer(document) != row->id)
        sc_document_set_current_layer(document, row->id);
}

static void on_renamed(ScLayerRow *row, const char *name)
{
    const ScLayer *layer = layer_of(row);
    if (layer == NULL)
        return;
    ScEdit *edit = sc_workspace_edit(row->workspace, _("Rename Layer"));
    sc_text_set(&sc_edit_change(edit, &layer->record)->name, name);
    sc_workspace_apply(row->workspace, edit);
    sc_refresh_queue(GTK_WIDGET(row));
}

static void on_switch(ScLayerRow *row, GtkWidget *button)
{
    const ScLayer *layer = layer_of(row);
    if (layer == NULL)
        return;
    ScEdit *edit = sc_workspace_edit(row->workspace, gtk_widget_get_tooltip_text(button));
    ScLayer *changed = SC_EDIT(ScLayer, edit, layer);
    if (button == row->exported)
        changed->exported = !layer->exported;
    else if (button == row->lock)
        changed->locked = !layer->locked;
    else
        changed->hidden = !layer->hidden;
    sc_workspace_apply(row->workspace, edit);
}

static void sc_layer_row_class_init(ScLayerRowClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "layer-row");
    SC_TEMPLATE_CHILDREN(klass, ScLayerRow, current, partner, no_layer, name, exported, lock, eye);
    SC_TEMPLATE_CALLBACKS(klass, on_current_toggled, on_renamed, on_switch);
}

static void sc_layer_row_init(ScLayerRow *row)
{
    sc_template_init(GTK_WIDGET(row));
}

GtkWidget *sc_layer_row_new(ScWorkspace *workspace)
{
    ScLayerRow *row = g_object_new(SC_TYPE_LAYER_ROW, NULL);
    row->workspace = workspace;
    sc_refresh_with(GTK_WIDGET(row), refresh);
    sc_refresh_on(GTK_WIDGET(row), G_OBJECT(sc_workspace_document(workspace)), "state-changed");
    return GTK_WIDGET(row);
}

void sc_layer_row_bind(ScLayerRow *row, ScId layer)
{
    row->id = layer;
    refresh(GTK_WIDGET(row));
}
