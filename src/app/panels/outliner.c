#include "app/panels/outliner.h"

#include "app/panels/outliner-drag.h"
#include "app/panels/outliner-row.h"
#include "app/widgets/key-list.h"
#include "app/widgets/refresh.h"
#include "app/widgets/reveal.h"
#include "app/widgets/selection-menu.h"
#include "app/widgets/template.h"

#include <glib/gi18n.h>

static const struct {
    const char *label;
    ScKinds kinds;
} filters[] = {
    {N_("All"), SC_NODE_KINDS},
    {N_("Tiles"), SC_KIND_BIT(SC_KIND_TILE)},
    {N_("Brushes"), SC_KIND_BIT(SC_KIND_BRUSH)},
    {N_("Terrains"), SC_KIND_BIT(SC_KIND_TERRAIN)},
    {N_("Objects"), SC_KIND_BIT(SC_KIND_OBJECT)},
    {N_("Lights"), SC_KIND_BIT(SC_KIND_LIGHT) | SC_KIND_BIT(SC_KIND_LIGHT_AREA)},
    {N_("Zones"), SC_KIND_BIT(SC_KIND_ZONE)},
    {N_("Groups"), SC_KIND_BIT(SC_KIND_GROUP)},
    {N_("Materials"), SC_KIND_BIT(SC_KIND_MATERIAL)},
};

G_DECLARE_FINAL_TYPE(ScOutlinerPanel, sc_outliner_panel, SC, OUTLINER_PANEL, GtkBox)

struct _ScOutlinerPanel {
    GtkBox parent;
    ScWorkspace *workspace;
    ScKeyList *list;
    ScOutlinerTree *tree;
    GtkWidget *search, *filter, *view;
    GtkStack *pages;
    GtkWidget *menu;  /* the last one shown; may be NULL */
    bool stale;       /* the list has to be filled again */
    bool must_scroll; /* to the selection */
    bool must_rename; /* the first selected row, once it is on screen */
};

G_DEFINE_FINAL_TYPE(ScOutlinerPanel, sc_outliner_panel, GTK_TYPE_BOX)

static void finalize(GObject *object)
{
    g_object_unref(SC_OUTLINER_PANEL(object)->tree);
    G_OBJECT_CLASS(sc_outliner_panel_parent_class)->finalize(object);
}

static const char *search_text(const ScOutlinerPanel *panel)
{
    return gtk_editable_get_text(GTK_EDITABLE(panel->search));
}

static guint first_selected(const ScOutlinerPanel *panel)
{
    const ScSelection *selection = sc_workspace_selection(panel->workspace);
    if (sc_selection_count(selection) == 0)
        return GTK_INVALID_LIST_POSITION;
    return sc_key_list_find(panel->list, sc_selection_keys(selection)[0]);
}

/* NULL for a row that is far out of sight. */
static ScOutlinerRow *find_row(const ScOutlinerPanel *panel, ScKey key)
{
    for (GtkWidget *item = gtk_widget_get_first_child(panel->view); item != NULL;
         item = gtk_widget_get_next_sibling(item)) {
        GtkWidget *row = gtk_widget_get_first_child(item);
        if (SC_IS_OUTLINER_ROW(row) && sc_key_equal(sc_outliner_row_key(SC_OUTLINER_ROW(row)), key))
            return SC_OUTLINER_ROW(row);
    }
    return NULL;
}

/* The view holds on to its top row, which would take it far down when rows come before that. */
static void fill(ScOutlinerPanel *panel)
{
    const guint filter = gtk_drop_down_get_selected(GTK_DROP_DOWN(panel->filter));
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(panel->view));
    const bool at_top = gtk_adjustment_get_value(scroll) == 0;
    sc_key_list_take(panel->list,
                     sc_outliner_tree_list(panel->tree, sc_workspace_level(panel->workspace),
                                           filters[filter].kinds, search_text(panel)));
    if (at_top && g_list_model_get_n_items(G_LIST_MODEL(panel->list)) > 0)
        sc_reveal_row(panel->view, 0);
}

static void refresh(GtkWidget *widget)
{
    ScOutlinerPanel *panel = SC_OUTLINER_PANEL(widget);
    const ScSelection *selection = sc_workspace_selection(panel->workspace);
    if (panel->must_scroll && sc_selection_count(selection) > 0)
        sc_outliner_tree_expand_to(panel->tree, sc_workspace_level(panel->workspace),
                                   sc_selection_keys(selection)[0]);
    if (panel->stale)
        fill(panel);
    const bool any = g_list_model_get_n_items(G_LIST_MODEL(panel->list)) > 0;
    gtk_stack_set_visible_child_name(panel->pages, any ? "list" : "empty");
    const guint position = first_selected(panel);
    if (position != GTK_INVALID_LIST_POSITION && panel->must_scroll)
        sc_reveal_row(panel->view, position);
    ScOutlinerRow *renamed = position != GTK_INVALID_LIST_POSITION && panel->must_rename
                                 ? find_row(panel, sc_key_list_key(panel->list, position))
                                 : NULL;
    if (renamed != NULL)
        sc_outliner_row_rename(renamed);
    panel->stale = false;
    panel->must_scroll = false;
    panel->must_rename = false;
}

static void mark_stale(ScOutlinerPanel *panel)
{
    panel->stale = true;
    sc_refresh_queue(GTK_WIDGET(panel));
}

/* How far one kind's list was scrolled means nothing in another's. */
static void on_filter_chosen(ScOutlinerPanel *panel)
{
    gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(panel->view)), 0);
    mark_stale(panel);
}

static void list_everything(const ScOutlinerPanel *panel)
{
    gtk_editable_set_text(GTK_EDITABLE(panel->search), "");
    gtk_drop_down_set_selected(GTK_DROP_DOWN(panel->filter), 0);
}

/* Rows show their own changes, so the list changes only when records come or go. */
static void on_level_changed(ScOutlinerPanel *panel, const ScChange *change)
{
    if (change->key_count == 0) {
        sc_outliner_tree_reset(panel->tree);
        list_everything(panel);
    }
    if (change->resized != 0)
        mark_stale(panel);
}

/* Titles or groups may have changed. Listing on each change of the level would slow a drag. */
static void on_history_changed(ScOutlinerPanel *panel)
{
    if (search_text(panel)[0] != '\0' ||
        sc_level_count(sc_workspace_level(panel->workspace), SC_KIND_GROUP) > 0)
        mark_stale(panel);
}

static void on_selection_changed(ScOutlinerPanel *panel)
{
    /* A click in the list itself must not move it. */
    panel->must_scroll =
        (gtk_widget_get_state_flags(panel->view) & GTK_STATE_FLAG_FOCUS_WITHIN) == 0;
    sc_refresh_queue(GTK_WIDGET(panel));
}

void sc_outliner_rename(GtkWidget *outliner)
{
    ScOutlinerPanel *panel = SC_OUTLINER_PANEL(outliner);
    if (first_selected(panel) == GTK_INVALID_LIST_POSITION)
        list_everything(panel);
    panel->must_scroll = true;
    panel->must_rename = true;
    mark_stale(panel);
}

/* As in the viewport, a click on what is selected already keeps the selection. */
static void on_right_click(ScOutlinerPanel *panel, int clicks, double x, double y)
{
    const ScOutlinerRow *row = sc_outliner_row_at(panel->view, x, y);
    if (row == NULL || (SC_KIND_BIT(sc_outliner_row_key(row).kind) & SC_NODE_KINDS) == 0)
        return;
    const ScKey key = sc_outliner_row_key(row);
    ScSelection *selection = sc_workspace_selection(panel->workspace);
    if (!sc_selection_contains(selection, key))
        sc_selection_change(selection, SC_SELECT_REPLACE, &key, 1);
    graphene_point_t place;
    if (gtk_widget_compute_point(panel->view, GTK_WIDGET(panel), &GRAPHENE_POINT_INIT(x, y),
                                 &place))
        sc_selection_menu_show(&panel->menu, GTK_WIDGET(panel), place.x, place.y);
}

static void set_up_row(ScOutlinerPanel *panel, GtkListItem *item)
{
    gtk_list_item_set_child(item, GTK_WIDGET(sc_outliner_row_new(panel->workspace, panel->tree)));
}

static void bind_row(ScOutlinerPanel *panel, GtkListItem *item)
{
    sc_outliner_row_bind(SC_OUTLINER_ROW(gtk_list_item_get_child(item)), sc_list_item_key(item));
}

static void on_activated(GtkWidget *panel)
{
    gtk_widget_activate_action(panel, "win.frame-selection", NULL);
}

/* Right expands the group that has the focus. Left collapses it, or goes to the group round it. */
static gboolean on_key(ScOutlinerPanel *panel, guint key, guint code, GdkModifierType modifiers)
{
    GtkWidget *item = gtk_widget_get_focus_child(panel->view);
    if ((key != GDK_KEY_Left && key != GDK_KEY_Right) || item == NULL || !gtk_widget_is_focus(item))
        return FALSE;
    const ScKey focused = sc_outliner_row_key(SC_OUTLINER_ROW(gtk_widget_get_first_child(item)));
    const ScRecord *record = sc_level_find(sc_workspace_level(panel->workspace), focused);
    const bool expand = key == GDK_KEY_Right;
    if (focused.kind == SC_KIND_GROUP &&
        sc_outliner_tree_is_expanded(panel->tree, focused.id) != expand) {
        sc_outliner_tree_set_expanded(panel->tree, focused.id, expand);
    } else if (!expand && record != NULL && record->parent != SC_NO_ID) {
        const ScKey group = {SC_KIND_GROUP, record->parent};
        sc_selection_change(sc_workspace_selection(panel->workspace), SC_SELECT_REPLACE, &group, 1);
        panel->must_scroll = true;
        ScOutlinerRow *row = find_row(panel, group);
        if (row != NULL)
            gtk_widget_grab_focus(gtk_widget_get_parent(GTK_WIDGET(row)));
    }
    return TRUE;
}

static void sc_outliner_panel_class_init(ScOutlinerPanelClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    sc_template_set(GTK_WIDGET_CLASS(klass), "outliner-panel");
    SC_TEMPLATE_CHILDREN(klass, ScOutlinerPanel, search, filter, pages, view);
    SC_TEMPLATE_CALLBACKS(klass, mark_stale, on_activated, set_up_row, bind_row, on_key,
                          on_right_click);
}

static void sc_outliner_panel_init(ScOutlinerPanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
    GListModel *labels = gtk_drop_down_get_model(GTK_DROP_DOWN(panel->filter));
    for (size_t i = 0; i < G_N_ELEMENTS(filters); i++)
        gtk_string_list_append(GTK_STRING_LIST(labels), _(filters[i].label));
    g_signal_connect_swapped(panel->filter, "notify::selected", G_CALLBACK(on_filter_chosen),
                             panel);
    panel->tree = sc_outliner_tree_new();
    g_signal_connect_swapped(panel->tree, "toggled", G_CALLBACK(mark_stale), panel);
}

GtkWidget *sc_outliner_panel_new(ScWorkspace *workspace)
{
    ScOutlinerPanel *panel = g_object_new(sc_outliner_panel_get_type(), NULL);
    panel->workspace = workspace;
    ScSelection *selection = sc_workspace_selection(workspace);
    panel->stale = true;
    panel->list = sc_key_list_new(selection);
    gtk_list_view_set_model(GTK_LIST_VIEW(panel->view), GTK_SELECTION_MODEL(panel->list));
    g_object_unref(panel->list);
    sc_outliner_drag_install(panel->view, workspace, panel->tree);
    sc_refresh_with(GTK_WIDGET(panel), refresh);
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), panel, G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_workspace_document(workspace), "state-changed",
                            G_CALLBACK(on_history_changed), panel, G_CONNECT_SWAPPED);
    g_signal_connect_object(selection, "changed", G_CALLBACK(on_selection_changed), panel,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(panel);
}
