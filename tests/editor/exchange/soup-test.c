#include "editor/exchange/soup.h"
#include "support/support.h"

static void add(ScSoup *soup, vec3s a, vec3s b, vec3s c)
{
    const ScTriangle triangle = {{{a}, {b}, {c}}};
    g_array_append_val(soup, triangle);
}

static double area_of(const ScSoup *soup)
{
    double sum = 0;
    vec3s normal;
    for (guint i = 0; i < soup->len; i++)
        sum += sc_triangle_normal(sc_soup_at(soup, i), &normal) / 2;
    return sum;
}

/* Two faces that meet along the Z axis, each sloping away from it by half of `angle`. */
static ScSoup *roof(float angle)
{
    const float drop = -tanf(glm_rad(angle / 2));
    ScSoup *soup = sc_soup_new();
    add(soup, sc_vec3(0, 0, 0), sc_vec3(0, 0, 1), sc_vec3(1, drop, 0));
    add(soup, sc_vec3(0, 0, 0), sc_vec3(-1, drop, 0), sc_vec3(0, 0, 1));
    return soup;
}

START_TEST(normals_are_smooth_up_to_the_crease)
{
    g_autoptr(ScSoup) gentle = roof(30);
    sc_soup_fill_normals(gentle, 40);
    assert_vec3(sc_soup_at(gentle, 0)->corners[0].normal, 0, 1, 0);
    g_autoptr(ScMesh) welded = sc_soup_to_mesh(gentle);
    ck_assert_uint_eq(g_bytes_get_size(welded->positions), 4 * sizeof(vec3s));

    g_autoptr(ScSoup) steep = roof(90);
    sc_soup_at(steep, 1)->corners[0].normal = sc_vec3(0, 0, 1);
    sc_soup_fill_normals(steep, 40);
    assert_vec3(sc_soup_at(steep, 0)->corners[0].normal, G_SQRT2 / 2, G_SQRT2 / 2, 0);
    assert_vec3(sc_soup_at(steep, 1)->corners[0].normal, 0, 0, 1);
}

START_TEST(cleaning_drops_what_cannot_be_drawn)
{
    g_autoptr(ScSoup) soup = sc_soup_new();
    add(soup, sc_vec3(0, 0, 0), sc_vec3(0, 0, 0), sc_vec3(1, 0, 0));
    add(soup, sc_vec3(0, 0, 0), sc_vec3(1, 1, 1), sc_vec3(2, 2, 2));
    add(soup, sc_vec3(0, NAN, 0), sc_vec3(0, 0, 1), sc_vec3(1, 0, 0));
    add(soup, sc_vec3(0, 0, 0), sc_vec3(0, 0, INFINITY), sc_vec3(1, 0, 0));
    add(soup, sc_vec3(0, 0, 0), sc_vec3(0, 0, 1e-20F), sc_vec3(1e-20F, 0, 0));
    sc_soup_at(soup, 4)->corners[0] = (ScVertex){.normal = {{NAN, 0, 0}}, .uv = {{NAN, 2}}};
    ScSoupLosses losses = {0};
    sc_soup_clean(soup, &losses);
    ck_assert_uint_eq(losses.flat, 2);
    ck_assert_uint_eq(losses.broken, 2);
    ck_assert_uint_eq(soup->len, 1);
    const ScVertex repaired = sc_soup_at(soup, 0)->corners[0];
    assert_vec3(repaired.normal, 0, 0, 0);
    ck_assert(repaired.uv.x == 0 && repaired.uv.y == 2);
}

static char *edge_key(vec3s from, vec3s to)
{
    return g_strdup_printf("%a %a %a %a %a %a", from.x, from.y, from.z, to.x, to.y, to.z);
}

/* In a closed surface without cracks, each edge is run once in each direction. */
static void assert_closed(const ScSoup *soup, vec3s scale, float max_edge)
{
    g_autoptr(GHashTable) open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    float longest = 0;
    for (guint i = 0; i < 3 * soup->len; i++) {
        const vec3s from = sc_soup_at(soup, i / 3)->corners[i % 3].position;
        const vec3s to = sc_soup_at(soup, i / 3)->corners[(i + 1) % 3].position;
        longest = MAX(longest, glms_vec3_norm(glms_vec3_mul(glms_vec3_sub(from, to), scale)));
        g_autofree char *back = edge_key(to, from);
        if (!g_hash_table_remove(open, back))
            g_hash_table_add(open, edge_key(from, to));
    }
    ck_assert_uint_eq(g_hash_table_size(open), 0);
    ck_assert_float_le(longest, max_edge * 1.001F);
}

START_TEST(dividing_a_random_tetrahedron_leaves_no_crack)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    /* Every other one is long and thin, so that its faces are needles. */
    const vec3s extent = _i % 2 == 0 ? sc_vec3(8, 8, 8) : sc_vec3(40, 0.4F, 0.4F);
    vec3s points[4];
    for (int i = 0; i < 12; i++)
        points[i / 3].raw[i % 3] = g_rand_double(random) * extent.raw[i % 3];
    if (_i % 4 == 1)
        points[1].x = points[0].x;
    g_autoptr(ScSoup) soup = sc_soup_new();
    add(soup, points[0], points[1], points[2]);
    add(soup, points[0], points[3], points[1]);
    add(soup, points[1], points[3], points[2]);
    add(soup, points[2], points[3], points[0]);
    const vec3s scale = sc_vec3(1, -2, 0.5F);
    g_autoptr(ScSoup) fine = sc_soup_subdivide(soup, scale, 1, 100000);
    assert_closed(fine, scale, 1);
    ck_assert_double_eq_tol(area_of(fine), area_of(soup), area_of(soup) * 1e-3);
}

START_TEST(dividing_blends_what_corners_carry)
{
    g_autoptr(ScSoup) soup = sc_soup_new();
    const ScTriangle triangle = {{{{{0, 0, 0}}, {{1, 0, 0}}, {{0, 0}}, {0, 0, 0, 255}},
                                  {{{4, 0, 0}}, {{0, 1, 0}}, {{1, 3}}, {100, 20, 0, 255}},
                                  {{{2, 0, -1}}}},
                                 7};
    g_array_append_val(soup, triangle);
    g_autoptr(ScSoup) fine = sc_soup_subdivide(soup, glms_vec3_one(), 3, 100);
    ck_assert_uint_eq(fine->len, 2);
    ck_assert_uint_eq(sc_soup_at(fine, 1)->material, 7);
    const ScVertex middle = sc_soup_at(fine, 0)->corners[2];
    assert_vec3(middle.position, 2, 0, 0);
    assert_vec3(middle.normal, G_SQRT2 / 2, G_SQRT2 / 2, 0);
    assert_rgb(middle.color, 50, 10, 0);
    ck_assert(middle.uv.x == 0.5F && middle.uv.y == 1.5F);
}

START_TEST(a_needle_costs_its_length_and_a_limit_is_kept)
{
    g_autoptr(ScSoup) soup = sc_soup_new();
    add(soup, sc_vec3(0, 0, 0), sc_vec3(500, 0, 0.01F), sc_vec3(500, 0, 0));
    /* Both long sides have 512 pieces, with a triangle on each and one shared at the tip. */
    g_autoptr(ScSoup) fine = sc_soup_subdivide(soup, glms_vec3_one(), 1, 1023);
    ck_assert_uint_eq(fine->len, 1023);
    ck_assert_ptr_null(sc_soup_subdivide(soup, glms_vec3_one(), 1, 1022));
    ck_assert_ptr_null(sc_soup_subdivide(soup, glms_vec3_one(), 1e-30F, 1000000));
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, normals_are_smooth_up_to_the_crease);
    tcase_add_test(tests, cleaning_drops_what_cannot_be_drawn);
    tcase_add_loop_test(tests, dividing_a_random_tetrahedron_leaves_no_crack, 0, 24);
    tcase_add_test(tests, dividing_blends_what_corners_carry);
    tcase_add_test(tests, a_needle_costs_its_length_and_a_limit_is_kept);
}
