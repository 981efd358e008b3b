#include "model/geometry/convex.h"
#include "support/support.h"

/* A wedge 3 wide, 4 high and 2 deep, then a plane that misses it and one that it has already. */
static const ScPlane planes[] = {
    {{{-1, 0, 0}}, 0},      {{{0, -1, 0}}, 0}, {{{0, 0, -1}}, 0}, {{{0, 0, 1}}, 2},
    {{{0.8, 0.6, 0}}, 2.4}, {{{1, 0, 0}}, 9},  {{{0, 0, 1}}, 2},
};

START_TEST(each_bounding_plane_gives_one_face)
{
    const double areas[] = {8, 6, 6, 6, 10, 0, 0};
    for (guint i = 0; i < G_N_ELEMENTS(planes); i++) {
        g_autofree ScPolygon *face = sc_convex_face(planes, G_N_ELEMENTS(planes), i, NULL);
        ck_assert_double_eq_tol(face != NULL ? sc_polygon_area(face) : 0, areas[i], 1e-9);
    }
}
END_TEST

START_TEST(clipping_keeps_what_is_behind_and_its_source)
{
    ScPolygon *face = sc_convex_face(planes, G_N_ELEMENTS(planes), 0, planes);
    face = sc_polygon_clip(face, (ScPlane){{{0, 1, 0}}, 1});
    ck_assert_double_eq_tol(sc_polygon_area(face), 2, 1e-9);
    ck_assert_ptr_eq(face->source, planes);
    ck_assert_ptr_null(sc_polygon_clip(face, (ScPlane){{{0, 1, 0}}, -1}));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_bounding_plane_gives_one_face);
    tcase_add_test(tests, clipping_keeps_what_is_behind_and_its_source);
}
