/* What is done while a field is in use is an undo step of its own. */
#include "app/window/driver.h"

/* Its button leaves the focus where it is. */
START_TEST(a_fix_is_no_part_of_the_typing)
{
    open_window_on(level_from("'lights': [{'color': '#000000'}]"), "dark.sconce");
    raise_panel("problems");
    press("ctrl+comma");
    click("description/GtkTextView");
    type_text("draft");
    click("light-black/fix");
    ck_assert_uint_eq(undo_steps(), 2);
    press("Escape");
    ck_assert_uint_eq(undo_steps(), 2);
}
END_TEST

START_TEST(a_typed_number_is_no_part_of_the_next_drag)
{
    open_window(NULL);
    click("sun_elevation/ScEntry");
    type_text("12");
    drag_across("sun_strength/GtkScale", 0.4, 1.05);
    ck_assert_uint_eq(undo_steps(), 2);
    press("ctrl+z");
    ck_assert_float_eq(sc_level_bake(the_level())->sun_elevation, 12);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, a_fix_is_no_part_of_the_typing);
    tcase_add_test(tests, a_typed_number_is_no_part_of_the_next_drag);
}
