/* The tool bar shows the options that the tools go by. */
#include "app/window/driver.h"
#include "editor/edits/level-settings.h"

static ScToolOptions options(void)
{
    return sc_toolbox_options(sc_workspace_toolbox(the_workspace()));
}

START_TEST(the_snapping_keys_never_go_the_wrong_way)
{
    open_window(NULL);
    enter("grid-step", "0.03125");
    press("minus");
    ck_assert_float_eq(options().grid_step, 0.03125F);
    press("plus");
    ck_assert_float_eq(options().grid_step, 0.0625F);
    enter("grid-step", "256");
    press("plus");
    ck_assert_float_eq(options().grid_step, 256);
}
END_TEST

START_TEST(the_region_brush_shows_its_whole_size)
{
    open_window(NULL);
    press("n");
    enter("region-brush", "3");
    enter("region-brush", "3.4");
    ck_assert_int_eq(options().region_brush, 3);
    ck_assert_str_eq(gtk_editable_get_text(GTK_EDITABLE(widget("region-brush"))), "3");
}
END_TEST

START_TEST(a_shorter_profile_shows_the_class_that_is_placed)
{
    open_window_on(level_from("'profile': {'classes': [{'name': 'Ant'}, {'name': 'Bee'},"
                              " {'name': 'Cat'}]}"),
                   "three.sconce");
    press("8");
    click("object-class");
    click("object-class/Cat");
    const char *shorter = "{\"classes\": [{\"name\": \"Dog\"}, {\"name\": \"Elk\"}]}";
    ck_assert(g_file_set_contents("two.json", shorter, -1, NULL));
    ScEdit *edit = sc_workspace_edit(the_workspace(), "Load Profile");
    ck_assert(sc_edit_load_profile(edit, "two.json", NULL));
    sc_workspace_apply(the_workspace(), edit);
    settle();
    click_at(sc_vec3(4, 0, 4));
    ck_assert_uint_eq(count_of(SC_KIND_OBJECT), 1);
    ck_assert_str_eq(sc_object_cast(sc_level_at(the_level(), SC_KIND_OBJECT, 0))->class_name,
                     "Elk");
    ck_assert_ptr_nonnull(find_widget("object-class/Elk"));
}
END_TEST

static graphene_rect_t place_of(const char *path)
{
    graphene_rect_t box;
    ck_assert(gtk_widget_compute_bounds(widget(path), GTK_WIDGET(the_window()), &box));
    return box;
}

START_TEST(nothing_shifts_as_options_and_tools_change)
{
    open_window_on(level_from("'profile': {'classes': [{'name': 'Ox'}, {'name': 'Hippopotamus'}]}"),
                   "two.sconce");
    const float top = place_of("viewport").origin.y;
    press("8");
    const float left = place_of("working-height").origin.x;
    click("object-class");
    click("object-class/Hippopotamus");
    click("quarter-turn");
    click("quarter-turn");
    ck_assert_int_eq(options().quarter_turns, 2);
    ck_assert_float_eq(place_of("working-height").origin.x, left);
    for (const ScToolType *const *tool = sc_tools; *tool != NULL; tool++) {
        sc_toolbox_set_tool(sc_workspace_toolbox(the_workspace()), (*tool)->id);
        settle();
        ck_assert_msg(place_of("viewport").origin.y == top, "%s moves the viewport", (*tool)->id);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, nothing_shifts_as_options_and_tools_change);
    tcase_add_test(tests, the_snapping_keys_never_go_the_wrong_way);
    tcase_add_test(tests, the_region_brush_shows_its_whole_size);
    tcase_add_test(tests, a_shorter_profile_shows_the_class_that_is_placed);
}
