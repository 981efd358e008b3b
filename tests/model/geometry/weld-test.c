#include "model/geometry/weld.h"
#include "support/support.h"

START_TEST(identical_items_are_numbered_in_order_of_first_appearance)
{
    const int items[][2] = {{7, 1}, {1, 7}, {7, 1}, {7, 2}, {1, 7}};
    const guint expected[] = {0, 1, 0, 2, 1};
    g_autofree guint *numbers = sc_weld_identical(items, G_N_ELEMENTS(items), sizeof items[0]);
    ck_assert_mem_eq(numbers, expected, sizeof expected);
}
END_TEST

static vec3s random_offset(GRand *random, double range)
{
    vec3s offset;
    for (int axis = 0; axis < 3; axis++)
        offset.raw[axis] = (float)g_rand_double_range(random, -range, range);
    return offset;
}

/* A lattice of 1/64 cell puts many points on the borders of the welder's bins. */
static vec3s lattice_point(int index)
{
    const int steps[] = {index % 16 - 8, index / 16 % 16 - 8, index / 256 - 8};
    return glms_vec3_divs(sc_vec3(steps[0], steps[1], steps[2]), 64);
}

START_TEST(near_positions_weld_across_bins_while_the_welder_grows)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(ScWelder) welder = sc_welder_new(SC_WELD_DISTANCE, 0);
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 4096; i++) {
            const vec3s offset = random_offset(random, 0.49 * SC_WELD_DISTANCE);
            ck_assert_uint_eq(sc_welder_add(welder, glms_vec3_add(lattice_point(i), offset)), i);
        }
    }
    const vec3s beyond = glms_vec3_add(sc_welder_position(welder, 5), sc_vec3(0, 0.0011F, 0));
    ck_assert_uint_eq(sc_welder_add(welder, beyond), 4096);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, identical_items_are_numbered_in_order_of_first_appearance);
    tcase_add_test(tests, near_positions_weld_across_bins_while_the_welder_grows);
}
