/* Groups and layers in the window: the tree, the Layers panel and the menu of a right click. */
#include "app/window/driver.h"
#include "model/level/hierarchy.h"

static const ScKey hut = {SC_KIND_GROUP, 1};
static const ScKey wall = {SC_KIND_BRUSH, 1};
static const ScKey crate = {SC_KIND_BRUSH, 2};

static void open_huts(void)
{
    open_window_on(level_from("'grid': {'width': 16, 'height': 16},"
                              "'groups': [{'id': 1, 'name': 'Hut', 'position': [4, 0, 4]},"
                              " {'id': 2, 'name': 'Twin', 'copy_of': 1, 'position': [10, 0, 4]}],"
                              "'brushes': [{'id': 1, 'name': 'Wall', 'parent': 1},"
                              " {'id': 2, 'name': 'Crate', 'position': [4, 0, 8]}]"),
                   "huts.sconce");
}

static const ScRecord *node(ScKey key)
{
    return sc_level_find(the_level(), key);
}

static void drag_row(const char *from, const char *to)
{
    move_to(widget(from), 4, 4);
    xdotool("mousedown 1");
    catch_up();
    move_to(widget(to), 4, 4);
    catch_up();
    xdotool("mouseup 1");
    settle();
}

START_TEST(the_tree_expands_searches_and_takes_drags)
{
    open_huts();
    click("outliner/Hut");
    ck_assert_ptr_null(find_widget("outliner/Wall"));
    press("Right");
    widget("outliner/Wall");
    press("Left");
    wait_until(find_widget("outliner/Wall") == NULL);

    drag_row("outliner/Crate", "outliner/Hut");
    ck_assert_uint_eq(node(crate)->parent, hut.id);
    assert_vec3(sc_placed_cast(node(crate))->transform.position, 4, 0, 8);
    ck_assert_uint_eq(count_of(SC_KIND_BRUSH), 4);
    /* A copy inside its original would never end. */
    drag_row("outliner/Twin", "outliner/Wall");
    ck_assert_uint_eq(undo_steps(), 1);

    click("outliner-search");
    type_text("crate");
    wait_until(find_widget("outliner/Wall") == NULL && find_widget("outliner/Crate#1") != NULL);
    click("outliner/Crate");
    raise_panel("inspector");
    click("parent/GtkDropDown");
    click("parent/None");
    ck_assert_uint_eq(node(crate)->parent, SC_NO_ID);
    wait_until(find_widget("outliner/Twin") == NULL);
}
END_TEST

START_TEST(a_layer_hides_a_group_and_leaves_it_when_deleted)
{
    open_huts();
    point_at(sc_vec3(4, 1, 4));
    xdotool("click 3");
    widget("context-menu");
    ck_assert(sc_selection_contains(sc_workspace_selection(the_workspace()), hut));
    click("context-menu/Rename");
    type_text("Shed");
    press("Return");
    ck_assert_str_eq(node(hut)->name, "Shed");

    raise_panel("layers");
    click("add-layer");
    enter("layer-name", "Roofs");
    ck_assert_str_eq(node((ScKey){SC_KIND_LAYER, 1})->name, "Roofs");
    click("move-to-layer");
    click("layer-eye");
    click("layer-exported");
    ck_assert(sc_placed_cast(node(wall))->hidden && node(wall)->excluded);
    ck_assert(!sc_placed_cast(node(crate))->hidden);
    raise_panel("inspector");
    click("hidden/GtkCheckButton");
    widget("Hidden by its group or layer");
    enter("scale/ScEntry#1", "2");
    assert_vec3(sc_group_cast(node(hut))->placed.transform.scale, 2, 2, 2);
    click("delete-layer");
    ck_assert_uint_eq(count_of(SC_KIND_LAYER), 0);
    ck_assert(!sc_placed_cast(node(wall))->hidden && !node(wall)->excluded);
}
END_TEST

START_TEST(the_menu_enters_groups_and_pastes_where_it_was_opened)
{
    open_huts();
    click("outliner/Crate");
    press("ctrl+c");
    point_at(sc_vec3(4, 1, 4));
    xdotool("click 3");
    click("context-menu/Enter Group");
    widget("Inside Hut");
    point_at(sc_vec3(4, 1, 8));
    xdotool("click 3");
    widget("context-menu");
    press("Escape");
    ck_assert_ptr_null(find_widget("Inside Hut"));
    point_at(sc_vec3(9, 0, 8));
    xdotool("click 3");
    click("context-menu/Paste");
    assert_vec3(sc_placed_cast(node((ScKey){SC_KIND_BRUSH, 3}))->transform.position, 9, 0, 8);
}
END_TEST

START_TEST(a_drag_scrolls_to_a_group_that_is_out_of_view)
{
    ScLevel *level = level_from("'groups': [{'id': 1, 'name': 'Hut'}]");
    for (int i = 0; i < 60; i++)
        put_box(level, sc_vec3(i, 0, 0), glms_vec3_one());
    open_window_on(level, "long.sconce");
    GtkWidget *view = gtk_widget_get_ancestor(widget("outliner/Hut"), GTK_TYPE_LIST_VIEW);
    GtkAdjustment *position = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view));
    gtk_adjustment_set_value(position, 500);
    settle();
    move_to(view, 80, gtk_widget_get_height(view) / 2.0);
    xdotool("mousedown 1");
    catch_up();
    move_to(view, 80, 4);
    wait_until(gtk_adjustment_get_value(position) == 0);
    xdotool("mouseup 1");
    settle();
    ck_assert_uint_eq(undo_steps(), 1);
    g_autoptr(GArray) inside = sc_level_with_members(the_level(), &hut, 1);
    ck_assert_uint_eq(inside->len, 2);
}
END_TEST

static void right_click_row(const char *path)
{
    move_to(widget(path), 4, 4);
    xdotool("click 3");
    widget("context-menu/Delete");
}

START_TEST(a_rows_menu_fits_the_screen_and_offers_only_what_applies)
{
    open_huts();
    right_click_row("outliner/Hut");
    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(
        GTK_SCROLLED_WINDOW(widget("context-menu/GtkScrolledWindow")));
    ck_assert_double_eq(gtk_adjustment_get_page_size(scroll), gtk_adjustment_get_upper(scroll));
    ck_assert_ptr_null(find_widget("context-menu/Thaw Light"));
    ck_assert_ptr_null(find_widget("context-menu/Show All"));
    ck_assert_ptr_null(find_widget("outliner/frozen"));
    click("context-menu/Freeze Light");
    ck_assert(sc_tile_or_brush(node(wall))->light_frozen);
    /* On the collapsed group, and not on its linked copy. */
    widget("outliner/frozen");
    ck_assert_ptr_null(find_widget("outliner/frozen#1"));

    right_click_row("outliner/Hut");
    widget("context-menu/Thaw Light");
    ck_assert_ptr_null(find_widget("context-menu/Freeze Light"));
    click("context-menu/Hide");
    right_click_row("outliner/Crate");
    click("context-menu/Show All");
    ck_assert(!sc_placed_cast(node(wall))->hidden);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, a_drag_scrolls_to_a_group_that_is_out_of_view);
    tcase_add_test(tests, the_tree_expands_searches_and_takes_drags);
    tcase_add_test(tests, the_menu_enters_groups_and_pastes_where_it_was_opened);
    tcase_add_test(tests, a_layer_hides_a_group_and_leaves_it_when_deleted);
    tcase_add_test(tests, a_rows_menu_fits_the_screen_and_offers_only_what_applies);
}
