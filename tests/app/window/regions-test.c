/* Painting regions, the matrix, the generator and pop-in in the real window. */
#include "app/regions/region-view.h"
#include "app/regions/widgets.h"
#include "app/window/driver.h"

static void open_two_floors(void)
{
    ScLevel *level = sc_level_new();
    put_box(level, sc_vec3(4, -1, 4), sc_vec3(8, 1, 8));
    put_box(level, sc_vec3(12, -1, 4), sc_vec3(8, 1, 8));
    open_window_on(level, "floors.sconce");
}

static ScRegionSet mask(int region)
{
    return sc_level_regions(the_level())->masks[region];
}

START_TEST(paints_a_region_and_mends_its_pop_in)
{
    open_two_floors();
    point_at(sc_vec3(12, 0, 4));
    press("n bracketright bracketright");
    click("ScSwatch#3");
    click_at(sc_vec3(12.5F, 0, 4.5F));
    ck_assert_int_eq(sc_region_at(the_level(), sc_vec3(14.5F, 0, 4.5F)), 3);
    raise_panel("visibility");
    click("visibility/Self Only");
    ck_assert(mask(0) == 1 && mask(3) == 8);

    sc_region_view_set_preview(the_workspace(), SC_CULL_FROM_PICKED);
    point_at(sc_vec3(4, 0, 4));
    press("1");
    const ScSelection *selection = sc_workspace_selection(the_workspace());
    click_at(sc_vec3(4, 0, 4));
    ck_assert_uint_eq(sc_selection_count(selection), 0);

    click("visibility/Pop-in");
    click("pop-in/Find Pop-in");
    click("pop-in/go#1");
    ck_assert_int_eq(sc_previewed_region(the_workspace()), 3);
    ck_assert_uint_eq(undo_steps(), 2);
    click("pop-in/set#1");
    ck_assert(mask(0) == 1 && mask(3) == 9);
    ck_assert_ptr_null(find_widget("pop-in/go#1"));
}
END_TEST

START_TEST(the_matrix_takes_drags_and_keys)
{
    open_two_floors();
    raise_panel("visibility");
    GtkWidget *matrix = widget("matrix");
    GtkWidget *scroller = gtk_widget_get_ancestor(matrix, GTK_TYPE_SCROLLED_WINDOW);
    graphene_rect_t box;
    ck_assert(gtk_widget_compute_bounds(matrix, scroller, &box));
    ck_assert_float_le(box.origin.y + box.size.height, gtk_widget_get_height(scroller));
    const double width = gtk_widget_get_width(matrix);
    drag_across("matrix", sc_matrix_cell_middle(matrix, 0, 1).x / width,
                sc_matrix_cell_middle(matrix, 0, 10).x / width);
    const int row = 15; /* the one in the middle of the widget's height */
    ck_assert_uint_eq(mask(row), 0x7fe);
    ck_assert_uint_eq(undo_steps(), 1);
    ck_assert_uint_eq(sc_region_view(the_workspace())->highlighted, 1U << row | 1U << 10);

    press("Left space Down Home Return");
    ck_assert_uint_eq(mask(row), 0x5fe);
    ck_assert_int_eq(sc_picked_region(the_workspace()), row + 1);
    click("visibility/symmetric");
    const double twelfth = sc_matrix_cell_middle(matrix, 0, 12).x / width;
    drag_across("matrix", twelfth, twelfth);
    ck_assert_uint_eq(mask(row), 0x15fe);
    ck_assert_uint_eq(mask(12), 1U << row);
}
END_TEST

START_TEST(generates_only_on_apply)
{
    open_two_floors();
    raise_panel("visibility");
    click("visibility/Auto-generate…");
    answer("Auto-generate Visibility", "Cancel");
    click("visibility/Auto-generate…");
    click("ScGenerateDialog/ScEntry");
    press("Escape");
    ck_assert_str_eq(dialog_heading(), "");
    ck_assert_uint_eq(undo_steps(), 0);
    click("visibility/Auto-generate…");
    answer("Auto-generate Visibility", "Apply");
    ck_assert_uint_eq(undo_steps(), 1);
    ck_assert_uint_ne(mask(0), 0);
    /* All of an open floor sees all of it, so a second region would save nothing. */
    wait_until(find_widget("AdwToastWidget/Visibility generated: 1 region") != NULL);
}
END_TEST

START_TEST(stale_masks_show_in_both_panels_and_refresh_with_a_click)
{
    ScLevel *level = sc_level_new();
    put_box(level, sc_vec3(4, -1, 4), sc_vec3(8, 1, 8));
    const ScVisibilityOptions options = sc_visibility_defaults(level);
    put(level, SC_RECORD(sc_visibility_generate(level, &options, NULL, NULL)));
    put_box(level, sc_vec3(12, -1, 4), sc_vec3(8, 1, 8));
    open_window_on(level, "stale.sconce");
    raise_panel("visibility");
    click("visibility/stale/Refresh");
    wait_until(find_widget("visibility/stale") == NULL);
    ck_assert_uint_eq(undo_steps(), 1);
    press("ctrl+z");
    raise_panel("problems");
    click("regions-stale/fix");
    wait_until(find_widget("regions-stale") == NULL);
    ck_assert(!sc_visibility_is_stale(the_level()));
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, stale_masks_show_in_both_panels_and_refresh_with_a_click);
    tcase_add_test(tests, paints_a_region_and_mends_its_pop_in);
    tcase_add_test(tests, the_matrix_takes_drags_and_keys);
    tcase_add_test(tests, generates_only_on_apply);
}
