#include "app/window/random-steps.h"

#include "app/lighting/baking.h"
#include "app/window/driver.h"

#include <stdio.h>

#define MOUSE_BUTTONS 3

/* The one that is held down, or 0. */
static int held_button;

static bool one_in(GRand *random, int times)
{
    return g_rand_int_range(random, 0, times) == 0;
}

static char *one_of(GRand *random, const char *words)
{
    g_auto(GStrv) each = g_strsplit(words, " ", -1);
    return g_strdup(each[g_rand_int_range(random, 0, (int)g_strv_length(each))]);
}

static void say(const char *what, const char *detail)
{
    g_print("%s %s; ", what, detail);
    fflush(stdout);
}

static GtkWindow *front_dialog(void)
{
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        if (gtk_widget_get_mapped(window) && !GTK_IS_APPLICATION_WINDOW(window))
            return GTK_WINDOW(window);
    }
    return NULL;
}

static void press_one_of(GRand *random, const char *keys)
{
    if (GTK_IS_FILE_CHOOSER(front_dialog()))
        return;
    g_autofree char *key = one_of(random, keys);
    say("key", key);
    xdotool("key %s", key);
    catch_up();
}

static void let_go(void)
{
    if (held_button == 0)
        return;
    say("release", "");
    xdotool("mouseup %d", held_button);
    held_button = 0;
    catch_up();
}

/* Mostly near the middle, where the level is. */
static void move_in_viewport(GRand *random)
{
    GtkWidget *viewport = find_widget("viewport");
    const double x = (g_rand_double(random) + g_rand_double(random)) / 2;
    const double y = (g_rand_double(random) + g_rand_double(random)) / 2;
    if (viewport != NULL)
        move_to(viewport, x * gtk_widget_get_width(viewport), y * gtk_widget_get_height(viewport));
    catch_up();
}

static void click_viewport(GRand *random)
{
    let_go();
    move_in_viewport(random);
    g_autofree char *how = one_of(random, "1 1 1 1 3 4 5");
    say("click", how);
    xdotool("click %s", how);
}

/* One in three is left unfinished, for the next steps to disturb. */
static void drag_in_viewport(GRand *random)
{
    let_go();
    move_in_viewport(random);
    held_button = one_in(random, 5) ? g_rand_int_range(random, 2, MOUSE_BUTTONS + 1) : 1;
    say("drag", held_button == 1 ? "tool" : "camera");
    xdotool("mousedown %d", held_button);
    move_in_viewport(random);
    move_in_viewport(random);
    if (!one_in(random, 3))
        let_go();
}

static void go_on_dragging(GRand *random)
{
    say("move", "");
    move_in_viewport(random);
    let_go();
}

static void use_tool(GRand *random)
{
    press_one_of(random, "1 1 2 3 4 5 6 7 7 8 9 0 v v n");
    (one_in(random, 3) ? click_viewport : drag_in_viewport)(random);
}

static void edit_selection(GRand *random)
{
    if (one_in(random, 3))
        press_one_of(random, "ctrl+a ctrl+a shift+g");
    press_one_of(random, "ctrl+x ctrl+c ctrl+v ctrl+v ctrl+d Delete r shift+r Left Up Page_Up h i "
                         "shift+h l shift+l bracketright x Escape");
}

static void undo_or_redo(GRand *random)
{
    press_one_of(random, "ctrl+z ctrl+z ctrl+y");
}

static void change_view(GRand *random)
{
    press_one_of(random,
                 "f Home Home t z g m shift+v shift+f shift+o shift+n alt+p minus plus p F9");
}

static void walk(GRand *random)
{
    press_one_of(random, "F5 shift+F5");
    press_one_of(random, "w a space e f r q");
    if (!one_in(random, 4))
        press_one_of(random, "Escape");
}

static void bake_or_save(GRand *random)
{
    press_one_of(random, "ctrl+b ctrl+b ctrl+s");
}

/* No turn of the main loop comes between these, so the bake cannot have ended. */
static void leave_during_bake(GRand *random)
{
    GtkWidget *window = GTK_WIDGET(the_window());
    g_autoptr(GFile) file = g_file_new_for_path(RANDOM_LEVEL);
    g_autofree char *uri = g_file_get_uri(file);
    g_autofree char *action =
        one_of(random, "win.open-recent win.open-recent win.quit win.quit win.new");
    say("bake and", action);
    sc_start_bake(the_workspace());
    gtk_widget_activate_action(window, action, g_str_has_suffix(action, "recent") ? "s" : NULL,
                               uri);
}

static bool is_control(GtkWidget *widget)
{
    return GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_SWITCH(widget) ||
           GTK_IS_SCALE(widget) || GTK_IS_TEXT(widget) || GTK_IS_LIST_BOX_ROW(widget) ||
           GTK_IS_DRAWING_AREA(widget) || GTK_IS_FLOW_BOX_CHILD(widget) ||
           g_str_equal(G_OBJECT_TYPE_NAME(widget), "GtkListItemWidget");
}

static void collect_controls(GtkWidget *parent, GPtrArray *found)
{
    if (!gtk_widget_get_mapped(parent) || !gtk_widget_is_sensitive(parent))
        return;
    if (is_control(parent))
        g_ptr_array_add(found, parent);
    for (GtkWidget *child = gtk_widget_get_first_child(parent); child != NULL;
         child = gtk_widget_get_next_sibling(child))
        collect_controls(child, found);
}

static void use_control_in(GtkWidget *parent, GRand *random)
{
    let_go();
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    if (parent != NULL)
        collect_controls(parent, found);
    if (found->len == 0)
        return;
    g_autoptr(GtkWidget) control =
        g_object_ref(found->pdata[g_rand_int_range(random, 0, (int)found->len)]);
    const char *tooltip = gtk_widget_get_tooltip_text(control);
    say(gtk_widget_get_name(control), tooltip != NULL ? tooltip : "");
    scroll_to(control);
    catch_up();
    if (!gtk_widget_get_mapped(control))
        return;
    move_to(control, g_rand_double_range(random, 0.1, 0.9) * gtk_widget_get_width(control),
            gtk_widget_get_height(control) / 2.0);
    xdotool("click 1");
    if (!GTK_IS_TEXT(control))
        return;
    xdotool("key ctrl+a");
    press_one_of(random, "0 1 2 9 minus x BackSpace");
    press_one_of(random, "Return Return Tab Escape 5");
}

static void use_panel(GRand *random)
{
    g_autofree char *id =
        one_of(random, "palette outliner layers history problems zones lights paint "
                       "inspector inspector lighting scenarios console level effects visibility");
    say("panel", id);
    let_go();
    if (the_window() == NULL)
        return;
    gtk_widget_activate_action(GTK_WIDGET(the_window()), "win.raise-panel", "s", id);
    catch_up();
    use_control_in(find_widget(id), random);
}

static void use_tool_bar(GRand *random)
{
    let_go();
    use_control_in(find_widget(g_rand_boolean(random) ? "ScToolBar" : "tool-strip"), random);
}

/* Anything but a message is cancelled: a file chooser reaches beyond the test's own folder. */
static void deal_with(GtkWindow *dialog, GRand *random)
{
    say("dialog", ADW_IS_MESSAGE_DIALOG(dialog) ? dialog_heading() : G_OBJECT_TYPE_NAME(dialog));
    if (!ADW_IS_MESSAGE_DIALOG(dialog) || one_in(random, 8)) {
        gtk_window_close(dialog);
        return;
    }
    if (one_in(random, 2))
        sc_start_bake(the_workspace());
    /* That may close the dialog, and a reference would let it outlive its parent. */
    let_go();
    if (ADW_IS_MESSAGE_DIALOG(front_dialog()))
        use_control_in(GTK_WIDGET(front_dialog()), random);
}

static const struct {
    void (*take)(GRand *random);
    int weight;
} steps[] = {
    {use_tool, 8},       {click_viewport, 1},    {drag_in_viewport, 2},
    {edit_selection, 5}, {undo_or_redo, 4},      {change_view, 1},
    {walk, 1},           {bake_or_save, 2},      {use_panel, 8},
    {use_tool_bar, 1},   {leave_during_bake, 1},
};

static void take_weighted_step(GRand *random)
{
    int total = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        total += steps[i].weight;
    size_t chosen = 0;
    for (int left = g_rand_int_range(random, 0, total); left >= steps[chosen].weight; chosen++)
        left -= steps[chosen].weight;
    steps[chosen].take(random);
}

void take_random_step(GRand *random)
{
    GtkWidget *popover = find_widget("GtkPopover");
    popover = popover != NULL ? popover : find_widget("GtkPopoverMenu");
    if (front_dialog() != NULL)
        deal_with(front_dialog(), random);
    else if (popover != NULL && held_button == 0 && !one_in(random, 3))
        use_control_in(popover, random);
    else if (held_button != 0 && one_in(random, 2))
        go_on_dragging(random);
    else
        take_weighted_step(random);
    catch_up();
    g_print("\n");
}

void settle_random_steps(void)
{
    let_go();
    while (front_dialog() != NULL) {
        gtk_window_close(front_dialog());
        catch_up();
    }
    press("Escape");
}
