/* Every control has a tooltip, an accessible name and a keyboard route. */
#include "app/files/opening.h"
#include "app/problems/checker.h"
#include "app/window/tour.h"

#include <libpanel.h>

static GHashTable *faults;
static guint controls_seen;

static bool is_list(GtkWidget *candidate)
{
    return GTK_IS_LIST_VIEW(candidate) || GTK_IS_GRID_VIEW(candidate);
}

static bool is_control(GtkWidget *candidate)
{
    /* What holds controls or rows may take the focus on their behalf. */
    if (GTK_IS_SCROLLED_WINDOW(candidate) || GTK_IS_LIST_BOX(candidate) ||
        GTK_IS_LIST_BOX_ROW(candidate) || GTK_IS_LABEL(candidate) ||
        g_str_equal(G_OBJECT_TYPE_NAME(candidate), "GtkListItemWidget"))
        return false;
    return gtk_widget_get_focusable(candidate) || GTK_IS_BUTTON(candidate) ||
           GTK_IS_CHECK_BUTTON(candidate) || GTK_IS_EDITABLE(candidate) ||
           GTK_IS_DROP_DOWN(candidate) || GTK_IS_MENU_BUTTON(candidate) ||
           GTK_IS_SWITCH(candidate) || GTK_IS_SCALE(candidate) || is_list(candidate);
}

static bool has_inside(GtkWidget *parent, gboolean (*wanted)(GtkWidget *widget))
{
    bool found = wanted(parent);
    for (GtkWidget *child = gtk_widget_get_first_child(parent); child != NULL && !found;
         child = gtk_widget_get_next_sibling(child))
        found = gtk_widget_get_visible(child) && has_inside(child, wanted);
    return found;
}

static gboolean is_text(GtkWidget *candidate)
{
    return GTK_IS_LABEL(candidate) && gtk_label_get_text(GTK_LABEL(candidate))[0] != '\0';
}

/* A drop-down's text is its value, and not its name. */
static bool has_name(GtkWidget *control)
{
    GtkAccessible *accessible = GTK_ACCESSIBLE(control);
    if (GTK_IS_BUTTON(control) || GTK_IS_CHECK_BUTTON(control) || GTK_IS_EXPANDER(control)) {
        if (has_inside(control, is_text))
            return true;
    }
    return gtk_test_accessible_has_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL) ||
           gtk_test_accessible_has_relation(accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

/* GTK shows the nearest tooltip around the pointer. Over the viewport or a list, one would be in
 * the way. */
static bool has_tooltip(GtkWidget *control)
{
    if (SC_IS_VIEWPORT(control) || is_list(control))
        return true;
    while (control != NULL && !gtk_widget_get_has_tooltip(control))
        control = gtk_widget_get_parent(control);
    return control != NULL;
}

/* The buttons in the outliner's rows would take the arrow keys' focus. H, L, Left and Right
 * stand for them. */
static bool takes_keys(GtkWidget *control)
{
    const char *name = gtk_widget_get_name(control);
    if (g_str_equal(name, "eye") || g_str_equal(name, "lock") || g_str_equal(name, "expander"))
        return true;
    for (GtkWidget *each = control; each != NULL; each = gtk_widget_get_parent(each)) {
        if (!gtk_widget_get_can_focus(each))
            return false;
    }
    return is_list(control) || has_inside(control, gtk_widget_get_focusable);
}

static void note_fault(GtkWidget *control, const char *lack)
{
    GString *fault = g_string_new(NULL);
    for (GtkWidget *each = control; each != NULL; each = gtk_widget_get_parent(each)) {
        const char *name = gtk_widget_get_name(each);
        if (each == control || !g_str_has_prefix(name, "Gtk"))
            g_string_append_printf(fault, "%s in ", name);
        if (PANEL_IS_WIDGET(each))
            break;
    }
    g_string_append_printf(fault, "the window has no %s", lack);
    g_hash_table_add(faults, g_string_free(fault, FALSE));
}

/* The window's buttons, the menus, a dialog's answers, the marks to drop a panel on and an
 * expander row's unused switch are the toolkit's. */
static bool is_toolkits(GtkWidget *part)
{
    return GTK_IS_WINDOW_CONTROLS(part) || GTK_IS_POPOVER_MENU_BAR(part) ||
           gtk_widget_has_css_class(part, "response-area") ||
           g_str_equal(G_OBJECT_TYPE_NAME(part), "PanelDropControls") ||
           g_str_equal(G_OBJECT_TYPE_NAME(part), "PanelMaximizedControls") ||
           (GTK_IS_SWITCH(part) && gtk_widget_get_ancestor(part, ADW_TYPE_EXPANDER_ROW) != NULL);
}

/* Takes in the controls that are hidden for now, too. */
static void inspect(GtkWidget *part)
{
    if (is_toolkits(part))
        return;
    if (is_control(part)) {
        controls_seen++;
        if (!has_tooltip(part))
            note_fault(part, "tooltip");
        if (!has_name(part))
            note_fault(part, "name");
        if (!takes_keys(part))
            note_fault(part, "keyboard route");
        if (!is_list(part) && !GTK_IS_EXPANDER(part))
            return;
    }
    for (GtkWidget *child = gtk_widget_get_first_child(part); child != NULL;
         child = gtk_widget_get_next_sibling(child))
        inspect(child);
}

static void inspect_window(const char *state)
{
    inspect(GTK_WIDGET(the_window()));
}

static void inspect_dialog(const char *type)
{
    GtkWidget *dialog = widget(type);
    const guint seen_before = controls_seen;
    inspect(dialog);
    ck_assert_uint_gt(controls_seen, seen_before);
    gtk_window_close(GTK_WINDOW(dialog));
    wait_until(gtk_window_is_active(the_window()));
    settle();
}

static void inspect_dialogs(void)
{
    const char *const dialogs[][2] = {{"win.export", "ScExportDialog"},
                                      {"win.subdivide", "ScSubdivideDialog"},
                                      {"win.generate-regions", "ScGenerateDialog"},
                                      {"win.shortcuts", "ScShortcutsWindow"}};
    for (size_t i = 0; i < G_N_ELEMENTS(dialogs); i++) {
        gtk_widget_activate_action(GTK_WIDGET(the_window()), dialogs[i][0], NULL);
        inspect_dialog(dialogs[i][1]);
    }
    ck_assert(g_file_set_contents("a.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n", -1, NULL));
    sc_open_paths(the_workspace(), (const char *const[]){"a.obj", NULL});
    inspect_dialog("ScImportDialog");
}

START_TEST(every_control_has_a_tooltip_a_name_and_keys)
{
    /* Without a back end, GTK keeps no accessible properties. */
    g_setenv("GTK_A11Y", "test", TRUE);
    faults = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    open_window_on(level_with_everything(), "all.sconce");
    tour_window(inspect_window);
    inspect_dialogs();
    g_autofree const char **lines = (const char **)g_hash_table_get_keys_as_array(faults, NULL);
    for (size_t i = 0; lines[i] != NULL; i++)
        g_printerr("%s\n", lines[i]);
    ck_assert_uint_eq(g_hash_table_size(faults), 0);
}
END_TEST

static bool has_focus_in(const char *path)
{
    GtkWidget *focus = gtk_window_get_focus(the_window());
    return focus != NULL && (focus == widget(path) || gtk_widget_is_ancestor(focus, widget(path)));
}

/* A panel takes the focus two frames after its key. */
static void go_to_panel(const char *key)
{
    press(key);
    settle();
}

static void slow_down(GdkFrameClock *clock)
{
    g_usleep(G_USEC_PER_SEC / 20);
}

/* While input keeps coming, slow frames follow each other with no idle time between them. */
static void go_to_panel_while_busy(const char *key)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(the_window()));
    const gulong handler = g_signal_connect(clock, "after-paint", G_CALLBACK(slow_down), NULL);
    xdotool("key %s key --repeat 20 --repeat-delay 5 Shift_L", key);
    g_signal_handler_disconnect(clock, handler);
    settle();
}

START_TEST(the_keyboard_reaches_each_panel_and_comes_back)
{
    const char *const routes[][2] = {
        {"ctrl+1", "palette"},    {"ctrl+2", "paint"},          {"ctrl+3", "outliner"},
        {"ctrl+4", "history"},    {"ctrl+5", "inspector"},      {"ctrl+6", "lighting"},
        {"ctrl+7", "visibility"}, {"ctrl+k", "zones"},          {"ctrl+l", "lights"},
        {"ctrl+comma", "level"},  {"ctrl+shift+m", "problems"}, {"ctrl+j", "effects"},
        {"ctrl+9", "materials"}};
    open_window_on(level_with_everything(), "all.sconce");
    go_to_panel("ctrl+a ctrl+l");
    ck_assert(has_focus_in("light-objects"));
    wait_until(sc_checker_is_current(the_workspace()));
    go_to_panel_while_busy("ctrl+shift+m");
    ck_assert_str_eq(G_OBJECT_TYPE_NAME(gtk_window_get_focus(the_window())), "GtkListBoxRow");
    for (size_t i = 0; i < G_N_ELEMENTS(routes); i++) {
        go_to_panel(routes[i][0]);
        ck_assert_msg(has_focus_in(routes[i][1]), "%s has no focus", routes[i][1]);
        ck_assert(gtk_window_get_focus_visible(the_window()));
        press("Escape");
        ck_assert_msg(has_focus_in("viewport"), "%s keeps the focus", routes[i][1]);
    }
    ck_assert_uint_gt(sc_selection_count(sc_workspace_selection(the_workspace())), 0);
    go_to_panel("ctrl+l");
    press("Tab Tab Tab Down");
    ck_assert(has_focus_in("light-list"));
    ck_assert_uint_eq(sc_selection_count(sc_workspace_selection(the_workspace())), 1);
    go_to_panel("F9 ctrl+3");
    ck_assert(has_focus_in("outliner-search"));
    press("ctrl+t");
    ck_assert(has_focus_in("snap"));
    press("F6");
    ck_assert(has_focus_in("viewport"));
}
END_TEST

START_TEST(a_new_level_says_how_to_begin_and_keys_can_be_looked_up)
{
    open_window(NULL);
    click("welcome/Draw Brushes");
    ck_assert_str_eq(sc_toolbox_tool(sc_workspace_toolbox(the_workspace()))->id, "brush");
    ck_assert_ptr_null(find_widget("welcome"));
    ck_assert(has_focus_in("viewport"));

    press("F1");
    wait_until(gtk_window_is_active(GTK_WINDOW(widget("ScShortcutsWindow"))));
    type_text("f7");
    wait_until(find_widget("ScShortcutsWindow/Save as") == NULL);
    ck_assert_ptr_nonnull(find_widget("ScShortcutsWindow/Export again"));
    press("Escape");
    ck_assert_ptr_null(find_widget("ScShortcutsWindow"));
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, every_control_has_a_tooltip_a_name_and_keys);
    tcase_add_test(tests, the_keyboard_reaches_each_panel_and_comes_back);
    tcase_add_test(tests, a_new_level_says_how_to_begin_and_keys_can_be_looked_up);
}
