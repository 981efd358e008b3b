#include "app/widgets/parts.h"

#define MIN_BUTTON_CHARS 6
#define MAX_BUTTON_CHARS 18
#define SEARCHABLE_FROM 16

GtkWidget *sc_row_new(void)
{
    return gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SC_SPACING);
}

GtkWidget *sc_column_new(void)
{
    return gtk_box_new(GTK_ORIENTATION_VERTICAL, SC_SPACING);
}

GtkWidget *sc_label_new(const char *text)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                        PANGO_ELLIPSIZE_END, NULL);
}

GtkWidget *sc_note_new(const char *text)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                    "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
    gtk_widget_add_css_class(label, "dim-label");
    return label;
}

GtkWidget *sc_heading_new(const char *text)
{
    GtkWidget *label = sc_label_new(text);
    gtk_widget_add_css_class(label, "section");
    return label;
}

void sc_describe(GtkWidget *widget, const char *name, const char *tooltip)
{
    /* For a visible widget GTK asks the display where the pointer is, even if it has no window. */
    const bool spared = gtk_widget_get_root(widget) == NULL && gtk_widget_get_visible(widget);
    if (spared)
        gtk_widget_set_visible(widget, FALSE);
    gtk_widget_set_tooltip_text(widget, tooltip);
    if (spared)
        gtk_widget_set_visible(widget, TRUE);
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

GtkWidget *sc_icon_button_new(const char *icon, const char *tooltip, const char *action)
{
    GtkWidget *button = gtk_button_new_from_icon_name(icon);
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    sc_describe(button, tooltip, tooltip);
    if (action != NULL)
        gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
    return button;
}

GtkWidget *sc_empty_page_new(const char *icon, const char *title, const char *advice)
{
    g_autofree char *markup = g_markup_escape_text(advice, -1);
    GtkWidget *page = g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", icon, "title", title,
                                   "description", markup, "vexpand", TRUE, NULL);
    gtk_widget_add_css_class(page, "compact");
    return page;
}

void sc_button_let_shrink(GtkWidget *button)
{
    gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))),
                            PANGO_ELLIPSIZE_END);
}

void sc_set_css_class(GtkWidget *widget, const char *name, bool wanted)
{
    if (wanted)
        gtk_widget_add_css_class(widget, name);
    else
        gtk_widget_remove_css_class(widget, name);
}

void sc_box_clear(GtkBox *box)
{
    GtkWidget *child = NULL;
    while ((child = gtk_widget_get_first_child(GTK_WIDGET(box))) != NULL)
        gtk_box_remove(box, child);
}

void sc_ignore_wheel(GtkWidget *widget)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller),
                                                       GTK_PHASE_NONE);
    }
}

static bool has_texts(GtkStringList *list, const char *const *texts)
{
    guint i = 0;
    while (texts[i] != NULL && g_strcmp0(gtk_string_list_get_string(list, i), texts[i]) == 0)
        i++;
    return texts[i] == NULL && i == g_list_model_get_n_items(G_LIST_MODEL(list));
}

void sc_drop_down_set_texts(GtkDropDown *drop_down, const char *const *texts)
{
    GtkStringList *list = GTK_STRING_LIST(gtk_drop_down_get_model(drop_down));
    if (has_texts(list, texts))
        return;
    gtk_string_list_splice(list, 0, g_list_model_get_n_items(G_LIST_MODEL(list)), texts);
    gtk_drop_down_set_enable_search(drop_down, g_strv_length((GStrv)texts) >= SEARCHABLE_FROM);
}

void sc_drop_down_show(GtkDropDown *drop_down, GPtrArray *texts, guint selected)
{
    g_ptr_array_add(texts, NULL);
    sc_drop_down_set_texts(drop_down, (const char *const *)texts->pdata);
    g_ptr_array_set_size(texts, (int)texts->len - 1);
    gtk_drop_down_set_selected(drop_down, selected);
}

static void set_up_text(GtkListItemFactory *factory, GtkListItem *item)
{
    GtkWidget *label = sc_label_new(NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(label), MAX_BUTTON_CHARS);
    gtk_label_set_width_chars(GTK_LABEL(label), MIN_BUTTON_CHARS);
    gtk_list_item_set_child(item, label);
}

static void bind_text(GtkListItemFactory *factory, GtkListItem *item)
{
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                       gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

GtkListItemFactory *sc_text_factory_new(void)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_text), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_text), NULL);
    return factory;
}

void sc_drop_down_prepare(GtkDropDown *drop_down)
{
    GtkExpression *text = gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string");
    g_autoptr(GtkStringList) texts = gtk_string_list_new(NULL);
    gtk_drop_down_set_expression(drop_down, text);
    gtk_expression_unref(text);
    if (gtk_drop_down_get_model(drop_down) == NULL)
        gtk_drop_down_set_model(drop_down, G_LIST_MODEL(texts));
    g_autoptr(GtkListItemFactory) in_list = g_object_ref(gtk_drop_down_get_factory(drop_down));
    g_autoptr(GtkListItemFactory) on_button = sc_text_factory_new();
    gtk_drop_down_set_factory(drop_down, on_button);
    gtk_drop_down_set_list_factory(drop_down, in_list);
}

void sc_menu_append_text(GMenu *menu, const char *label, const char *action, const char *target)
{
    g_autoptr(GString) literal = g_string_new(label);
    g_string_replace(literal, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(literal->str, NULL);
    g_menu_item_set_action_and_target(item, action, "s", target);
    g_menu_append_item(menu, item);
}
