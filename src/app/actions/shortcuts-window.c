/* Not a GtkShortcutsWindow: in GTK 4.8 that reorders its groups, and warns when it has pages. */
#include "app/actions/shortcuts-window.h"

#include "app/widgets/template.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(ScShortcutsWindow, sc_shortcuts_window, SC, SHORTCUTS_WINDOW, AdwWindow)

struct _ScShortcutsWindow {
    AdwWindow parent;
    const ScShortcut *shortcuts;
    size_t count;
    GtkWidget *search;
    AdwBin *results;
    GtkWidget *nothing_found;
};

G_DEFINE_FINAL_TYPE(ScShortcutsWindow, sc_shortcuts_window, ADW_TYPE_WINDOW)

static GtkWidget *new_row(const ScShortcut *shortcut)
{
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
    adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), _(shortcut->title));
    GtkWidget *how = shortcut->keys != NULL ? gtk_shortcut_label_new(shortcut->keys)
                                            : gtk_label_new(_(shortcut->mouse));
    gtk_widget_set_valign(how, GTK_ALIGN_CENTER);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), how);
    return row;
}

/* Each word of the search must begin a word of the row, of its keys or of its group's title. */
static bool matches(const ScShortcut *shortcut, const char *group, const char *search)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s %s", group, _(shortcut->title));
    if (shortcut->mouse != NULL)
        g_string_append_printf(text, " %s", _(shortcut->mouse));
    g_auto(GStrv) keys = g_strsplit(shortcut->keys != NULL ? shortcut->keys : "", " ", -1);
    for (size_t i = 0; keys[i] != NULL; i++) {
        guint key = 0;
        GdkModifierType modifiers = 0;
        gtk_accelerator_parse(keys[i], &key, &modifiers);
        g_autofree char *label = gtk_accelerator_get_label(key, modifiers);
        g_string_append_printf(text, " %s", label);
    }
    return g_str_match_string(search, text->str, TRUE);
}

static void fill(ScShortcutsWindow *window)
{
    const char *search = gtk_editable_get_text(GTK_EDITABLE(window->search));
    g_autoptr(AdwPreferencesPage) page =
        g_object_ref_sink(g_object_new(ADW_TYPE_PREFERENCES_PAGE, NULL));
    AdwPreferencesGroup *group = NULL;
    const char *title = "";
    bool found = false;
    for (const ScShortcut *each = window->shortcuts; each < window->shortcuts + window->count;
         each++) {
        if (each->keys == NULL && each->mouse == NULL) {
            title = _(each->title);
            group = NULL;
        } else if (matches(each, title, search)) {
            if (group == NULL) {
                group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
                adw_preferences_page_add(page, group);
            }
            adw_preferences_group_add(group, new_row(each));
            found = true;
        }
    }
    adw_bin_set_child(window->results, found ? GTK_WIDGET(page) : window->nothing_found);
}

static void sc_shortcuts_window_class_init(ScShortcutsWindowClass *klass)
{
    gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(klass), GDK_KEY_Escape, 0, "window.close",
                                        NULL);
    sc_template_set(GTK_WIDGET_CLASS(klass), "shortcuts-window");
    SC_TEMPLATE_CHILDREN(klass, ScShortcutsWindow, search, results, nothing_found);
    SC_TEMPLATE_CALLBACKS(klass, fill, gtk_window_close);
}

static void sc_shortcuts_window_init(ScShortcutsWindow *window)
{
    gtk_widget_init_template(GTK_WIDGET(window));
    gtk_search_entry_set_key_capture_widget(GTK_SEARCH_ENTRY(window->search), GTK_WIDGET(window));
}

void sc_shortcuts_window_show(GtkWindow *parent, const ScShortcut *shortcuts, size_t count)
{
    ScShortcutsWindow *window =
        g_object_new(sc_shortcuts_window_get_type(), "transient-for", parent, NULL);
    window->shortcuts = shortcuts;
    window->count = count;
    fill(window);
    gtk_window_set_focus(GTK_WINDOW(window), window->search);
    gtk_window_present(GTK_WINDOW(window));
}
