/* Every item of the main menu has an action, and none of them raises a warning. */
#include "app/window/driver.h"

static void close_other_windows(void)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (const GList *each = windows; each != NULL; each = each->next) {
        GtkWindow *window = each->data;
        if (gtk_window_get_transient_for(window) == the_window())
            gtk_window_close(window);
    }
    settle();
}

static void try_item(GMenuModel *menu, int index)
{
    g_autofree char *action = NULL;
    if (!g_menu_model_get_item_attribute(menu, index, G_MENU_ATTRIBUTE_ACTION, "s", &action))
        return;
    GActionGroup *actions = G_ACTION_GROUP(the_window());
    const char *name = action + strlen("win.");
    ck_assert_msg(g_action_group_has_action(actions, name), "there is no action %s", action);
    if (g_str_equal(name, "quit") || g_str_equal(name, "new"))
        return;
    g_autoptr(GVariant) target =
        g_menu_model_get_item_attribute_value(menu, index, G_MENU_ATTRIBUTE_TARGET, NULL);
    g_action_group_activate_action(actions, "select-all", NULL);
    g_action_group_activate_action(actions, name, target);
    settle();
    sc_viewport_stop_playing(the_viewport());
    close_other_windows();
}

static int try_menu(GMenuModel *menu)
{
    int count = 0;
    for (int i = 0; i < g_menu_model_get_n_items(menu); i++) {
        g_autoptr(GMenuModel) inner = g_menu_model_get_item_link(menu, i, G_MENU_LINK_SECTION);
        if (inner == NULL)
            inner = g_menu_model_get_item_link(menu, i, G_MENU_LINK_SUBMENU);
        try_item(menu, i);
        count += inner != NULL ? try_menu(inner) : 1;
    }
    return count;
}

START_TEST(every_menu_item_works)
{
    ScLevel *level = sc_level_new();
    put_box(level, sc_vec3(4, 0, 4), sc_vec3(2, 2, 2));
    open_window_on(level, "box.sconce");
    GtkPopoverMenuBar *bar = GTK_POPOVER_MENU_BAR(widget("GtkPopoverMenuBar"));
    ck_assert_int_gt(try_menu(gtk_popover_menu_bar_get_menu_model(bar)), 40);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, every_menu_item_works);
}
