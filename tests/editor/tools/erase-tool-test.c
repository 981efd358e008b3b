#include "editor/tools/marks.h"
#include "support/kit.h"
#include "support/rig.h"

/* Floors 1 to 4 in a row, with a barrel on each (5 to 8), and floor 9 under the first. */
static Rig *cellar(void)
{
    ScLevel *level = kit_level(1);
    for (int i = 0; i < 8; i++)
        put_tile(level, i < 4 ? KIT_FLOOR : KIT_BARREL, sc_vec3(2 + i % 4 * 4, 0, 2));
    put_tile(level, KIT_FLOOR, sc_vec3(2, -4, 2));
    Rig *rig = rig_new(level, "erase");
    rig->pointer.view = view_from_above(0, 0);
    return rig;
}

START_TEST(a_click_takes_what_is_highlighted)
{
    g_autoptr(Rig) rig = cellar();
    hover(rig, sc_vec3(2, 0, 2));
    assert_bounds(lines_bounds(rig, SC_ERASE_COLOR), 1.1F, 0, 1.1F, 2.9F, 2, 2.9F);
    double_click(rig, sc_vec3(2, 0, 2));
    click(rig, sc_vec3(-9, 0, 2));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 8);
    ck_assert_uint_eq(tile_at(rig, 2, 0, 2)->mesh, KIT_FLOOR);
    assert_steps(rig, "Erase");
}
END_TEST

START_TEST(a_stroke_does_not_dig)
{
    g_autoptr(Rig) rig = cellar();
    press(rig, sc_vec3(2, 0, 2));
    for (int i = 0; i < 10; i++)
        hover_by(rig, i % 2 == 0 ? 8 : -8, 0);
    release(rig);
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 8);
}
END_TEST

START_TEST(a_quick_stroke_misses_nothing)
{
    g_autoptr(Rig) rig = cellar();
    press(rig, sc_vec3(-2, 0, 0.5F));
    hover(rig, sc_vec3(18, 0, 0.5F));
    assert_hint(rig, "Erased: 4");
    release(rig);
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 5);
    ck_assert_ptr_nonnull(tile_at(rig, 2, -4, 2));
    assert_steps(rig, "Erase");
}
END_TEST

START_TEST(shift_keeps_to_things_like_the_first)
{
    g_autoptr(Rig) rig = cellar();
    rig->pointer.shift = true;
    drag(rig, sc_vec3(2, 0, 2), sc_vec3(15, 0, 2));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 5);
    ck_assert_uint_eq(tile_at(rig, 14, 0, 2)->mesh, KIT_FLOOR);
}
END_TEST

START_TEST(what_a_preview_leaves_out_is_not_there)
{
    ScLevel *level =
        level_from("'grid': {'width': 4, 'height': 1}, 'regions': {'cells': ['0011']}");
    put_box(level, sc_vec3(2, -1, 0.5F), sc_vec3(5, 1, 1));
    put_box(level, sc_vec3(1, 1, 0.5F), sc_vec3(1, 1, 1));
    g_autoptr(Rig) rig = rig_new(level, "select");
    rig->pointer.view = view_from_above(0, 0);
    rig->pointer.culled = 1;
    click(rig, sc_vec3(1, 2, 0.5F));
    assert_selected(rig, "b1");
    drag(rig, sc_vec3(-3, 0, -3), sc_vec3(7, 0, 3));
    assert_selected(rig, "b1");
    sc_toolbox_set_tool(rig->toolbox, "erase");
    drag(rig, sc_vec3(-3, 0, 0.5F), sc_vec3(7, 0, 0.5F));
    ck_assert_uint_eq(count_of(rig, SC_KIND_BRUSH), 1);
    ck_assert_ptr_nonnull(brush_of(rig, 2));
}
END_TEST

START_TEST(a_stroke_from_a_light_takes_only_lights)
{
    ScLevel *level = level_from(
        "'lights': [{'position': [0, 1, 0]}, {'position': [4, 1, 0]}, "
        "{'position': [2, 1, 0], 'locked': true}, {'position': [3, 1, 0], 'hidden': true}]");
    put_box(level, sc_vec3(0, -1, 0), sc_vec3(12, 1, 4));
    g_autoptr(Rig) rig = rig_new(level, "erase");
    rig->pointer.view = view_from_above(0, 0);
    SET_OPTION(rig, markers, true);
    press(rig, sc_vec3(0, 1, 0));
    for (int x = 1; x <= 5; x++)
        hover(rig, sc_vec3(x, 1, 0));
    release(rig);
    ck_assert_uint_eq(count_of(rig, SC_KIND_LIGHT), 2);
    ck_assert_uint_eq(sc_level_at(level, SC_KIND_LIGHT, 0)->id, 3);
    ck_assert_uint_eq(count_of(rig, SC_KIND_BRUSH), 1);
    assert_steps(rig, "Erase");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_click_takes_what_is_highlighted);
    tcase_add_test(tests, a_stroke_does_not_dig);
    tcase_add_test(tests, a_quick_stroke_misses_nothing);
    tcase_add_test(tests, shift_keeps_to_things_like_the_first);
    tcase_add_test(tests, what_a_preview_leaves_out_is_not_there);
    tcase_add_test(tests, a_stroke_from_a_light_takes_only_lights);
}
