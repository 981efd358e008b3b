#include "model/game/culling.h"
#include "support/rig.h"

#define SIDE 20

static Rig *region_rig(void)
{
    Rig *rig =
        rig_new(level_from("'grid': {'origin': [-10, -10], 'width': 20, 'height': 20}"), "region");
    rig->pointer.view = view_from_above(0, 0);
    return rig;
}

static int cells_in(const Rig *rig, int region)
{
    int count = 0;
    for (int cell = 0; cell < SIDE * SIDE; cell++)
        count += sc_regions_at(sc_level_regions(level_of(rig)), cell % SIDE, cell / SIDE) == region;
    return count;
}

/* The cells whose middles are within half the width; 225 for a radius of 8.5. */
START_TEST(the_brush_is_round)
{
    static const int cases[][2] = {{1, 1}, {2, 4}, {3, 9}, {5, 21}, {17, 225}, {99, 225}};
    g_autoptr(Rig) rig = region_rig();
    SET_OPTION(rig, region, 31);
    SET_OPTION(rig, region_brush, cases[_i][0]);
    click(rig, sc_vec3(0.4F, 0, 0.4F));
    ck_assert_int_eq(cells_in(rig, 31), cases[_i][1]);
    ck_assert_int_eq(sc_region_at(level_of(rig), sc_vec3(0.4F, 0, 0.4F)), 31);
}
END_TEST

START_TEST(a_quick_stroke_leaves_no_gap_for_a_fill)
{
    g_autoptr(Rig) rig = region_rig();
    SET_OPTION(rig, region_brush, 1);
    press(rig, sc_vec3(-4.5F, 0, -12));
    hover(rig, sc_vec3(-4.5F, 0, 12));
    release(rig);
    ck_assert_int_eq(cells_in(rig, 1), SIDE);

    SET_OPTION(rig, region, 2);
    SET_OPTION(rig, region_fill, true);
    click(rig, sc_vec3(-8, 0, 0));
    click(rig, sc_vec3(-8, 0, 3));
    click(rig, sc_vec3(-14, 0, 0));
    ck_assert_int_eq(cells_in(rig, 2), 5 * SIDE);
    assert_steps(rig, "Paint Regions|Fill Region");
}
END_TEST

START_TEST(control_picks_and_changes_nothing)
{
    g_autoptr(Rig) rig = region_rig();
    SET_OPTION(rig, region, 7);
    click(rig, sc_vec3(3, 0, 3));
    SET_OPTION(rig, region, 2);
    rig->pointer.control = true;
    click(rig, sc_vec3(3, 0, 3));
    click(rig, sc_vec3(14, 0, 3));
    ck_assert_int_eq(sc_toolbox_options(rig->toolbox).region, 7);
    assert_steps(rig, "Paint Regions");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_brush_is_round, 0, 6);
    tcase_add_test(tests, a_quick_stroke_leaves_no_gap_for_a_fill);
    tcase_add_test(tests, control_picks_and_changes_nothing);
}
