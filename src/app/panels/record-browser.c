#include "app/panels/record-browser.h"

#include "app/widgets/colors.h"
#include "app/widgets/key-list.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/reveal.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define SWATCH_SIDE 16
#define ACTION_GROUP "win."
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

static void sc_record_browser_class_init(ScRecordBrowserClass *klass)
{
}

static void sc_record_browser_init(ScRecordBrowser *list)
{
}

static void sc_record_row_class_init(ScRecordRowClass *klass)
{
}

static void sc_record_row_init(ScRecordRow *row)
{
}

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

static void on_level_changed_for_row(ScRecordRow *row, const ScChange *change)
{
    if ((change->kinds & SC_KIND_BIT(row->type->kind)) != 0)
        sc_refresh_queue(GTK_WIDGET(row));
}

static void set_up_row(const ScRecordBrowser *list, GtkListItem *item)
{
    ScRecordRow *row = g_object_new(sc_record_row_get_type(), "spacing", SC_SPACING, NULL);
    row->workspace = list->workspace;
    row->type = list->type;
    row->key.kind = list->type->kind;
    row->swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_SIDE, "overflow",
                               GTK_OVERFLOW_HIDDEN, NULL);
    gtk_widget_add_css_class(row->swatch, "swatch");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(row->swatch), draw_swatch, row, NULL);
    row->title = sc_label_new(NULL);
    row->summary = sc_label_new(NULL);
    gtk_widget_add_css_class(row->summary, "facts");
    GtkWidget *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(lines), row->title);
    gtk_box_append(GTK_BOX(lines), row->summary);
    gtk_box_append(GTK_BOX(row), row->swatch);
    gtk_box_append(GTK_BOX(row), lines);
    sc_refresh_with(GTK_WIDGET(row), refresh_row);
    g_signal_connect_object(sc_workspace_document(list->workspace), "changed",
                            G_CALLBACK(on_level_changed_for_row), row, G_CONNECT_SWAPPED);
    gtk_list_item_set_child(item, GTK_WIDGET(row));
}

static void bind_row(GtkListItemFactory *factory, GtkListItem *item)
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

static GtkWidget *new_bar(ScRecordBrowser *list, GtkWidget *first_adder, GtkWidget *second_adder)
{
    list->frame = sc_icon_button_new("zoom-fit-best-symbolic", _("Frame (F)"), NULL);
    list->remove = sc_icon_button_new("user-trash-symbolic", _("Delete"), NULL);
    g_object_set(list->frame, "name", "frame", "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
    gtk_widget_set_name(list->remove, "delete");
    g_signal_connect(list->frame, "clicked", G_CALLBACK(frame_selection), NULL);
    g_signal_connect(list->remove, "clicked", G_CALLBACK(delete_selection), NULL);
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_add_css_class(bar, "list-bar");
    gtk_box_append(GTK_BOX(bar), first_adder);
    gtk_box_append(GTK_BOX(bar), second_adder);
    gtk_box_append(GTK_BOX(bar), list->frame);
    gtk_box_append(GTK_BOX(bar), list->remove);
    return bar;
}

GtkWidget *sc_record_browser_new(ScWorkspace *workspace, const ScRecordBrowserType *type,
                                 GtkWidget *first_adder, GtkWidget *second_adder)
{
    ScRecordBrowser *list = g_object_new(sc_record_browser_get_type(), "orientation",
                                         GTK_ORIENTATION_VERTICAL, "vexpand", TRUE, NULL);
    ScSelection *selection = sc_workspace_selection(workspace);
    list->workspace = workspace;
    list->type = type;
    list->keys = sc_key_list_new(selection);

    GtkListItemFactory *rows = gtk_signal_list_item_factory_new();
    g_signal_connect_swapped(rows, "setup", G_CALLBACK(set_up_row), list);
    g_signal_connect(rows, "bind", G_CALLBACK(bind_row), NULL);
    list->view =
        sc_list_view_new(GTK_SELECTION_MODEL(list->keys), rows, type->name, _(type->title));
    g_signal_connect(list->view, "activate", G_CALLBACK(frame_selection), NULL);

    GtkWidget *advice = sc_form_new();
    gtk_box_append(GTK_BOX(advice), sc_note_new(_(type->advice)));
    list->pages = GTK_STACK(gtk_stack_new());
    gtk_stack_add_named(list->pages, sc_scroller_new(list->view), "list");
    gtk_stack_add_named(list->pages, sc_scroller_new(advice), "empty");
    gtk_box_append(GTK_BOX(list), GTK_WIDGET(list->pages));
    gtk_box_append(GTK_BOX(list), new_bar(list, first_adder, second_adder));

    sc_refresh_with(GTK_WIDGET(list), refresh);
    sc_refresh_on(GTK_WIDGET(list), G_OBJECT(sc_workspace_document(workspace)), "changed");
    g_signal_connect_object(selection, "changed", G_CALLBACK(on_selection_changed), list,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(list);
}

GtkWidget *sc_add_button_new(const char *label, const char *tooltip, const char *action)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SC_SPACING / 3);
    gtk_box_append(GTK_BOX(content), gtk_image_new_from_icon_name("list-add-symbolic"));
    gtk_box_append(GTK_BOX(content), sc_label_new(label));
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", content, "action-name", action,
                                     "name", action + strlen(ACTION_GROUP), NULL);
    gtk_widget_add_css_class(button, "flat");
    sc_describe(button, tooltip, tooltip);
    return button;
}

GtkWidget *sc_switch_row_new(const char *label, const char *tooltip, const char *action)
{
    GtkWidget *text = sc_label_new(label);
    gtk_widget_set_hexpand(text, TRUE);
    GtkWidget *toggle = g_object_new(GTK_TYPE_SWITCH, "action-name", action, "name",
                                     action + strlen(ACTION_GROUP), NULL);
    sc_describe(toggle, label, NULL);
    GtkWidget *row = sc_row_new();
    gtk_widget_set_tooltip_text(row, tooltip);
    gtk_box_append(GTK_BOX(row), text);
    gtk_box_append(GTK_BOX(row), toggle);
    return row;
}

double sc_round_for_list(float value)
{
    /* Adding zero turns -0 into 0. */
    return round(value * LISTED_FRACTIONS) / LISTED_FRACTIONS + 0.0;
}
