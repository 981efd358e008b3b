#include "support/support.h"

#include "model/geometry/facet.h"

/* Level, facing up, with legs of 4 along z and 3 along x. */
static const ScFacet right_angled = {{{{0, 0, 0}}, {{0, 0, 4}}, {{3, 0, 0}}}};

START_TEST(has_a_normal_a_box_a_length_and_a_width)
{
    assert_vec3(sc_facet_normal(&right_angled), 0, 1, 0);
    assert_vec3(sc_facet_bounds(&right_angled).max, 3, 0, 4);
    ck_assert_float_eq(sc_facet_longest_edge(&right_angled), 5);
    ck_assert_float_eq_tol(sc_facet_width(&right_angled), 3.0F * 4 / 5, 1e-6F);
}
END_TEST

START_TEST(the_nearest_point_is_on_the_face_an_edge_or_a_corner)
{
    assert_vec3(sc_facet_nearest(&right_angled, sc_vec3(1, -7, 1)), 1, 0, 1);
    assert_vec3(sc_facet_nearest(&right_angled, sc_vec3(-2, 1, 3)), 0, 0, 3);
    assert_vec3(sc_facet_nearest(&right_angled, sc_vec3(5.5F, 0, 5)), 1.5F, 0, 2);
    assert_vec3(sc_facet_nearest(&right_angled, sc_vec3(9, 2, -1)), 3, 0, 0);
    const ScFacet flattened = {{{{0, 0, 0}}, {{0, 0, 0}}, {{3, 0, 0}}}};
    assert_vec3(sc_facet_nearest(&flattened, sc_vec3(1, 1, 1)), 1, 0, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, has_a_normal_a_box_a_length_and_a_width);
    tcase_add_test(tests, the_nearest_point_is_on_the_face_an_edge_or_a_corner);
}
