/* Not a GtkShortcutsWindow: in GTK 4.8 that reorders its groups, and warns when it has pages. */
#include "app/actions/shortcuts-window.h"

#include "app/widgets/parts.h"

#include <glib/gi18n.h>

#define WIDTH 640
#define HEIGHT 680
#define SEARCH_CHARS 32

G_DECLARE_FINAL_TYPE(ScShortcutsWindow, sc_shortcuts_window, SC, SHORTCUTS_WINDOW, AdwWindow)

struct _ScShortcutsWindow {
    AdwWindow parent;
    const ScShortcut *shortcuts;
    size_t count;
    GtkWidget *search;
    AdwBin *results;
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
    adw_bin_set_child(window->results,
                      found ? GTK_WIDGET(page)
                            : sc_empty_page_new("system-search-symbolic", _("Nothing Found"),
                                                _("Try other words.")));
}

static void sc_shortcuts_window_class_init(ScShortcutsWindowClass *klass)
{
    gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(klass), GDK_KEY_Escape, 0, "window.close",
                                        NULL);
}

static void sc_shortcuts_window_init(ScShortcutsWindow *window)
{
    window->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Search shortcuts"),
                                  "max-width-chars", SEARCH_CHARS, NULL);
    sc_describe(window->search, _("Search shortcuts"),
                _("Search by what a key does, or by the key"));
    gtk_search_entry_set_key_capture_widget(GTK_SEARCH_ENTRY(window->search), GTK_WIDGET(window));
    g_signal_connect_swapped(window->search, "search-changed", G_CALLBACK(fill), window);
    g_signal_connect_swapped(window->search, "stop-search", G_CALLBACK(gtk_window_close), window);
    window->results = g_object_new(ADW_TYPE_BIN, "vexpand", TRUE, NULL);
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(column),
                   g_object_new(ADW_TYPE_HEADER_BAR, "title-widget", window->search, NULL));
    gtk_box_append(GTK_BOX(column), GTK_WIDGET(window->results));
    adw_window_set_content(ADW_WINDOW(window), column);
    gtk_widget_add_css_class(GTK_WIDGET(window), "shortcuts-list");
}

void sc_shortcuts_window_show(GtkWindow *parent, const ScShortcut *shortcuts, size_t count)
{
    ScShortcutsWindow *window = g_object_new(
        sc_shortcuts_window_get_type(), "title", _("Keyboard Shortcuts"), "destroy-with-parent",
        TRUE, "transient-for", parent, "default-width", WIDTH, "default-height", HEIGHT, NULL);
    window->shortcuts = shortcuts;
    window->count = count;
    fill(window);
    gtk_window_set_focus(GTK_WINDOW(window), window->search);
    gtk_window_present(GTK_WINDOW(window));
}
