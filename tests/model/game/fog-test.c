/* How fog follows the camera's distance. What it does to a pixel is in render/fog-test.c. */
#include "support/support.h"

#include "model/game/fog.h"

/* Seen in full up to 32 cells away, and gone at 48. */
static const ScFog wide = {SC_FOG_PIXEL, .start = 8, .end = 20, .amount = 1};

START_TEST(zooming_out_follows_the_formula)
{
    ck_assert_float_eq(sc_fog_zoomed_out(wide, 32).end, 20);
    ck_assert_float_eq(sc_fog_zoomed_out(wide, 32).amount, 1);
    const ScFog half = sc_fog_zoomed_out(wide, 40);
    ck_assert_float_eq_tol(half.start, 68, 1e-3);
    ck_assert_float_eq_tol(half.end, 170, 1e-3);
    ck_assert_float_eq_tol(half.amount, 0.5, 1e-6);
    ck_assert_int_eq(sc_fog_zoomed_out(wide, 48).mode, SC_FOG_NONE);

    const ScFog tight = {SC_FOG_PIXEL, .start = 1, .end = 3, .amount = 1};
    ck_assert_float_eq(sc_fog_zoomed_out(tight, 10).amount, 1);
    ck_assert_float_eq_tol(sc_fog_zoomed_out(tight, 12.5F).amount, 0.5, 1e-6);
}
END_TEST

START_TEST(the_edge_of_what_is_drawn_recedes_without_a_jump)
{
    const ScFog near = sc_fog_zoomed_out(wide, 32.01F);
    const ScFog far = sc_fog_zoomed_out(wide, 47.99F);
    ck_assert_float_eq(sc_fog_draw_distance(&wide), 20);
    ck_assert_float_eq_tol(sc_fog_draw_distance(&near), 20, 0.02);
    ck_assert_float_gt(sc_fog_draw_distance(&far), 1e5);
    ck_assert(isinf(sc_fog_draw_distance(&(ScFog){0})));
}
END_TEST

START_TEST(the_overview_ends_closer_than_it_begins)
{
    ck_assert(!sc_fog_is_overview(wide, 47.9F, false));
    ck_assert(sc_fog_is_overview(wide, 48, false));
    ck_assert(sc_fog_is_overview(wide, 43.3F, true));
    ck_assert(!sc_fog_is_overview(wide, 43.1F, true));
    ck_assert(!sc_fog_is_overview((ScFog){0}, 1000, true));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, zooming_out_follows_the_formula);
    tcase_add_test(tests, the_edge_of_what_is_drawn_recedes_without_a_jump);
    tcase_add_test(tests, the_overview_ends_closer_than_it_begins);
}
