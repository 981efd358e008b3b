#include "app/panels/outliner-row.h"

#include "app/widgets/entry.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/switch-button.h"
#include "model/level/hierarchy.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

/* In pixels. The style sheet makes the expander as wide. */
#define INDENT 16
/* Deeper rows would have no room for their titles. */
#define MAX_INDENTS 8

struct _ScOutlinerRow {
    GtkWidget parent;
    ScWorkspace *workspace;
    ScOutlinerTree *tree;
    ScKey key;
    /* A list view keeps some 200 rows, so only those that come into sight get these. */
    GtkWidget *box;
    GtkWidget *expander, *icon, *title, *frozen, *lock, *eye;
    GtkWidget *entry; /* only once the row has been renamed */
};

G_DEFINE_FINAL_TYPE(ScOutlinerRow, sc_outliner_row, GTK_TYPE_WIDGET)

static const ScRecord *record_of(const ScOutlinerRow *row)
{
    return sc_level_find(sc_workspace_level(row->workspace), row->key);
}

static void show_switch(GtkWidget *button, const ScRecord *record, ScSwitch which)
{
    const bool inherited = sc_inherited_switch_text(record, which) != NULL;
    gtk_widget_set_visible(button, (SC_KIND_BIT(record->kind) & SC_SWITCHED_KINDS) != 0);
    sc_switch_button_show(button, which, sc_switch_is_on(record, which), inherited);
}

static void show_place_in_tree(const ScOutlinerRow *row, const ScRecord *record)
{
    const ScLevel *level = sc_workspace_level(row->workspace);
    const bool is_group = record->kind == SC_KIND_GROUP;
    int indents = 0;
    for (const ScGroup *group = sc_level_parent_of(level, record);
         group != NULL && indents < MAX_INDENTS;
         group = sc_level_parent_of(level, SC_RECORD(group)))
        indents++;
    /* In line with the icons of the groups beside it. */
    if (!is_group && record->kind != SC_KIND_MATERIAL && sc_level_count(level, SC_KIND_GROUP) > 0)
        indents++;
    gtk_widget_set_margin_start(row->box, indents * INDENT);
    gtk_widget_set_visible(row->expander, is_group);
    if (is_group && sc_outliner_tree_is_expanded(row->tree, record->id))
        sc_icon_button_show(row->expander, "pan-down-symbolic", _("Collapse"));
    else
        sc_icon_button_show(row->expander, "pan-end-symbolic", _("Expand"));
}

static const char *icon_of(const ScRecord *record)
{
    if (record->kind == SC_KIND_BRUSH && sc_brush_cast(record)->operation == SC_BRUSH_SUBTRACT)
        return "sconce-subtract-symbolic";
    if (sc_is_trigger(record))
        return "sconce-trigger-symbolic";
    const ScGroup *group = sc_group_cast(record);
    if (group != NULL && group->path.points != NULL)
        return "sconce-path-symbolic";
    return group != NULL && group->copy_of != SC_NO_ID ? "sconce-linked-symbolic"
                                                       : sc_record_type(record->kind)->icon;
}

static bool has_frozen_light(const ScOutlinerRow *row, const ScRecord *record)
{
    if (record->kind == SC_KIND_GROUP)
        return sc_outliner_tree_has_frozen_light(row->tree, record->id);
    return sc_tile_or_brush(record) != NULL && sc_tile_or_brush(record)->light_frozen;
}

static void refresh(GtkWidget *widget)
{
    const ScOutlinerRow *row = SC_OUTLINER_ROW(widget);
    const ScRecord *record = record_of(row);
    if (record == NULL || row->box == NULL)
        return;
    g_autofree char *title = sc_record_title(sc_workspace_level(row->workspace), record);
    gtk_label_set_label(GTK_LABEL(row->title), title);
    if (g_strcmp0(gtk_image_get_icon_name(GTK_IMAGE(row->icon)), icon_of(record)) != 0)
        gtk_image_set_from_icon_name(GTK_IMAGE(row->icon), icon_of(record));
    gtk_widget_set_sensitive(row->title, !sc_switch_is_on(record, SC_SWITCH_HIDDEN));
    sc_set_css_class(row->title, "instance", record->original != SC_NO_ID);
    gtk_widget_set_visible(row->frozen, has_frozen_light(row, record));
    show_place_in_tree(row, record);
    show_switch(row->eye, record, SC_SWITCH_HIDDEN);
    show_switch(row->lock, record, SC_SWITCH_LOCKED);
}

static void on_switch(ScOutlinerRow *row, GtkWidget *button)
{
    const ScRecord *record = record_of(row);
    if (record == NULL || (SC_KIND_BIT(record->kind) & SC_SWITCHED_KINDS) == 0)
        return;
    const ScSwitch which = button == row->eye ? SC_SWITCH_HIDDEN : SC_SWITCH_LOCKED;
    const char *inherited = sc_inherited_switch_text(record, which);
    if (inherited != NULL) {
        sc_workspace_notify(row->workspace, "%s", inherited);
        return;
    }
    ScEdit *edit = sc_workspace_edit(row->workspace, gtk_widget_get_tooltip_text(button));
    sc_switch_set(sc_edit_change(edit, record), which, !sc_switch_is_on(record, which));
    sc_workspace_apply(row->workspace, edit);
}

static void on_expander(ScOutlinerRow *row)
{
    sc_outliner_tree_set_expanded(row->tree, row->key.id,
                                  !sc_outliner_tree_is_expanded(row->tree, row->key.id));
}

static GtkWidget *append_button(ScOutlinerRow *row, const char *name, GCallback on_clicked)
{
    GtkWidget *button = sc_icon_button_new("image-missing-symbolic", "", NULL);
    gtk_widget_set_name(button, name);
    gtk_widget_set_focusable(button, FALSE);
    g_signal_connect_swapped(button, "clicked", on_clicked, row);
    gtk_box_append(GTK_BOX(row->box), button);
    return button;
}

static void build(ScOutlinerRow *row)
{
    if (row->box != NULL)
        return;
    row->box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    row->expander = append_button(row, "expander", G_CALLBACK(on_expander));
    row->icon = g_object_new(GTK_TYPE_IMAGE, "margin-end", SC_SPACING, NULL);
    row->title = sc_label_new(NULL);
    gtk_widget_set_hexpand(row->title, TRUE);
    gtk_box_append(GTK_BOX(row->box), row->icon);
    gtk_box_append(GTK_BOX(row->box), row->title);
    row->frozen = g_object_new(GTK_TYPE_IMAGE, "icon-name", "sconce-frozen-symbolic", "name",
                               "frozen", "tooltip-text", _("Has frozen light"), NULL);
    gtk_box_append(GTK_BOX(row->box), row->frozen);
    row->lock = append_button(row, "lock", G_CALLBACK(on_switch));
    row->eye = append_button(row, "eye", G_CALLBACK(on_switch));
    /* Tooltips are quicker to set before the box has a window. */
    refresh(GTK_WIDGET(row));
    gtk_widget_set_parent(row->box, GTK_WIDGET(row));
}

/* The style sheet gives the row its height. */
static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
    GtkWidget *box = SC_OUTLINER_ROW(widget)->box;
    if (box != NULL)
        gtk_widget_measure(box, orientation, -1, minimum, natural, NULL, NULL);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    ScOutlinerRow *row = SC_OUTLINER_ROW(widget);
    build(row);
    GtkRequisition minimum;
    gtk_widget_get_preferred_size(row->box, &minimum, NULL);
    gtk_widget_allocate(row->box, MAX(width, minimum.width), MAX(height, minimum.height), -1, NULL);
}

static void dispose(GObject *object)
{
    g_clear_pointer(&SC_OUTLINER_ROW(object)->box, gtk_widget_unparent);
    G_OBJECT_CLASS(sc_outliner_row_parent_class)->dispose(object);
}

static void sc_outliner_row_class_init(ScOutlinerRowClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    GTK_WIDGET_CLASS(klass)->measure = measure;
    GTK_WIDGET_CLASS(klass)->size_allocate = size_allocate;
}

static void sc_outliner_row_init(ScOutlinerRow *row)
{
}

ScOutlinerRow *sc_outliner_row_new(ScWorkspace *workspace, ScOutlinerTree *tree)
{
    ScOutlinerRow *row = g_object_new(SC_TYPE_OUTLINER_ROW, NULL);
    row->workspace = workspace;
    row->tree = tree;
    sc_refresh_with(GTK_WIDGET(row), refresh);
    sc_refresh_on(GTK_WIDGET(row), G_OBJECT(sc_workspace_document(workspace)), "changed");
    sc_refresh_on(GTK_WIDGET(row), G_OBJECT(tree), "listed");
    return row;
}

static void end_renaming(ScOutlinerRow *row)
{
    if (row->entry != NULL)
        gtk_widget_set_visible(row->entry, FALSE);
    if (row->box != NULL)
        gtk_widget_set_visible(row->title, TRUE);
}

void sc_outliner_row_bind(ScOutlinerRow *row, ScKey key)
{
    end_renaming(row);
    row->key = key;
    refresh(GTK_WIDGET(row));
}

ScOutlinerRow *sc_outliner_row_at(GtkWidget *view, double x, double y)
{
    GtkWidget *item = gtk_widget_pick(view, x, y, GTK_PICK_DEFAULT);
    while (item != NULL && gtk_widget_get_parent(item) != view)
        item = gtk_widget_get_parent(item);
    GtkWidget *row = item != NULL ? gtk_widget_get_first_child(item) : NULL;
    return SC_IS_OUTLINER_ROW(row) ? SC_OUTLINER_ROW(row) : NULL;
}

ScKey sc_outliner_row_key(const ScOutlinerRow *row)
{
    return row->key;
}

static void on_renamed(ScOutlinerRow *row, const char *name)
{
    const ScRecord *record = record_of(row);
    if (record == NULL)
        return;
    ScEdit *edit = sc_workspace_edit(row->workspace, _("Rename"));
    sc_text_set(&sc_edit_change(edit, record)->name, name);
    sc_workspace_apply(row->workspace, edit);
}

static void end_renaming_later(gpointer row)
{
    if (gtk_widget_get_root(row) != NULL)
        end_renaming(row);
    g_object_unref(row);
}

/* GTK is still moving the focus, so the entry cannot be hidden yet. */
static void on_entry_left(ScOutlinerRow *row)
{
    g_idle_add_once(end_renaming_later, g_object_ref(row));
}

void sc_outliner_row_rename(ScOutlinerRow *row)
{
    build(row);
    if (row->entry == NULL) {
        row->entry = sc_entry_new();
        gtk_widget_set_hexpand(row->entry, TRUE);
        sc_describe(row->entry, _("Name"), NULL);
        g_signal_connect_swapped(row->entry, "committed", G_CALLBACK(on_renamed), row);
        GtkEventController *focus = gtk_event_controller_focus_new();
        g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_entry_left), row);
        gtk_widget_add_controller(row->entry, focus);
        gtk_box_insert_child_after(GTK_BOX(row->box), row->entry, row->title);
    }
    sc_entry_show(SC_ENTRY(row->entry), gtk_label_get_text(GTK_LABEL(row->title)));
    gtk_widget_set_visible(row->title, FALSE);
    gtk_widget_set_visible(row->entry, TRUE);
    gtk_widget_grab_focus(row->entry);
}
