#include "app/panels/record-browser.h"

#include "app/widgets/colors.h"
#include "app/widgets/key-list.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/reveal.h"
#include "app/widgets/template.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define LISTED_FRACTIONS 10.0

G_DECLARE_FINAL_TYPE(ScRecordBrowser, sc_record_browser, SC, RECORD_BROWSER, GtkBox)
G_DECLARE_FINAL_TYPE(ScRecordRow, sc_record_row, SC, RECORD_ROW, GtkBox)

struct _ScRecordBrowser {
    GtkBox parent;
    ScWorkspace *workspace;
    const ScRecordBrowserType *type;
    ScKeyList *keys;
    GtkWidget *view, *frame, *remove;
    GtkStack *pages;
    GtkLabel *advice;
    GtkBox *bar;
    bool must_scroll; /* to the selection */
};

struct _ScRecordRow {
    GtkBox parent;
    ScWorkspace *workspace;
    const ScRecordBrowserType *type;
    ScKey key;
    ScColor color;
    GtkWidget *swatch, *title, *summary;
};

G_DEFINE_FINAL_TYPE(ScRecordBrowser, sc_record_browser, GTK_TYPE_BOX)
G_DEFINE_FINAL_TYPE(ScRecordRow, sc_record_row, GTK_TYPE_BOX)

static void draw_swatch(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer row)
{
    sc_use_color(cairo, SC_RECORD_ROW(row)->color);
    cairo_paint(cairo);
}

static void refresh_row(GtkWidget *widget)
{
    ScRecordRow *row = SC_RECORD_ROW(widget);
    const ScLevel *level = sc_workspace_level(row->workspace);
    const ScRecord *record = sc_level_find(level, row->key);
    if (record == NULL)
        return;
    g_autofree char *title = sc_record_title(level, record);
    g_autofree char *summary = row->type->summary(record);
    gtk_label_set_label(GTK_LABEL(row->title), title);
    gtk_label_set_label(GTK_LABEL(row->summary), summary);
    if (!sc_color_equal(row->color, row->type->swatch(record)))
        gtk_widget_queue_draw(row->swatch);
    row->color = row->type->swatch(record);
}

static void set_up_row(const ScRecordBrowser *list, GtkListItem *item)
{
    ScRecordRow *row = g_object_new(sc_record_row_get_type(), NULL);
    row->workspace = list->workspace;
    row->type = list->type;
    row->key.kind = list->type->kind;
    sc_refresh_with(GTK_WIDGET(row), refresh_row);
    sc_refresh_on_kinds(GTK_WIDGET(row), sc_workspace_document(list->workspace),
                        SC_KIND_BIT(list->type->kind));
    gtk_list_item_set_child(item, GTK_WIDGET(row));
}

static void bind_row(const ScRecordBrowser *list, GtkListItem *item)
{
    GtkWidget *row = gtk_list_item_get_child(item);
    SC_RECORD_ROW(row)->key = sc_list_item_key(item);
    refresh_row(row);
}

static bool is_pinned(const ScRecordBrowser *list, const ScRecord *record)
{
    return list->type->is_pinned != NULL && list->type->is_pinned(record);
}

static void fill(const ScRecordBrowser *list)
{
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    guint pinned = 0;
    for (ScWalk walk =
             sc_level_walk(sc_workspace_level(list->workspace), SC_KIND_BIT(list->type->kind));
         sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        const guint position = is_pinned(list, walk.record) ? pinned++ : keys->len;
        g_array_insert_val(keys, position, key);
    }
    gtk_stack_set_visible_child_name(list->pages, keys->len > 0 ? "list" : "empty");
    sc_key_list_take(list->keys, keys);
}

static void refresh(GtkWidget *widget)
{
    ScRecordBrowser *list = SC_RECORD_BROWSER(widget);
    fill(list);
    const ScSelection *selection = sc_workspace_selection(list->workspace);
    const ScKey *keys = sc_selection_keys(selection);
    const guint count = sc_selection_count(selection);
    /* The buttons act on the whole selection, so it must hold nothing that is not listed here. */
    const bool own =
        count > 0 && keys[0].kind == list->type->kind && keys[count - 1].kind == list->type->kind;
    const ScRecord *first =
        own ? sc_level_find(sc_workspace_level(list->workspace), keys[0]) : NULL;
    gtk_widget_set_sensitive(list->frame, first != NULL);
    gtk_widget_set_sensitive(list->remove, first != NULL && (count > 1 || !is_pinned(list, first)));
    if (first != NULL && list->must_scroll)
        sc_reveal_row(list->view, sc_key_list_find(list->keys, keys[0]));
    list->must_scroll = false;
}

static void on_selection_changed(ScRecordBrowser *list)
{
    /* A click in the list itself must not move it. */
    list->must_scroll = (gtk_widget_get_state_flags(list->view) & GTK_STATE_FLAG_FOCUS_WITHIN) == 0;
    sc_refresh_queue(GTK_WIDGET(list));
}

static void frame_selection(GtkWidget *widget)
{
    gtk_widget_activate_action(widget, "win.frame-selection", NULL);
}

static void delete_selection(GtkWidget *widget)
{
    gtk_widget_activate_action(widget, "win.delete", NULL);
}

static void sc_record_row_class_init(ScRecordRowClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "record-row");
    SC_TEMPLATE_CHILDREN(klass, ScRecordRow, swatch, title, summary);
}

static void sc_record_row_init(ScRecordRow *row)
{
    sc_template_init(GTK_WIDGET(row));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(row->swatch), draw_swatch, row, NULL);
}

double sc_round_for_list(float value)
{
    /* Adding zero turns -0 into 0. */
    return round(value * LISTED_FRACTIONS) / LISTED_FRACTIONS + 0.0;
}

static void sc_record_browser_class_init(ScRecordBrowserClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "record-browser");
    SC_TEMPLATE_CHILDREN(klass, ScRecordBrowser, pages, view, advice, bar, frame, remove);
    SC_TEMPLATE_CALLBACKS(klass, frame_selection, set_up_row, bind_row, delete_selection);
}

static void sc_record_browser_init(ScRecordBrowser *list)
{
    sc_template_init(GTK_WIDGET(list));
}

GtkWidget *sc_record_browser_new(ScWorkspace *workspace, const ScRecordBrowserType *type,
                                 GtkWidget *add_buttons)
{
    ScRecordBrowser *list = g_object_new(sc_record_browser_get_type(), NULL);
    list->workspace = workspace;
    list->type = type;
    list->keys = sc_key_list_new(sc_workspace_selection(workspace));
    gtk_list_view_set_model(GTK_LIST_VIEW(list->view), GTK_SELECTION_MODEL(list->keys));
    g_object_unref(list->keys);
    gtk_widget_set_name(list->view, type->name);
    sc_describe(list->view, _(type->title), NULL);
    gtk_label_set_label(list->advice, _(type->advice));
    gtk_box_prepend(list->bar, add_buttons);
    sc_refresh_with(GTK_WIDGET(list), refresh);
    sc_refresh_on(GTK_WIDGET(list), G_OBJECT(sc_workspace_document(workspace)), "changed");
    g_signal_connect_object(sc_workspace_selection(workspace), "changed",
                            G_CALLBACK(on_selection_changed), list, G_CONNECT_SWAPPED);
    return GTK_WIDGET(list);
}
