/* The rules floor-overlap and floor-gap. */
#include "editor/problems/problems.h"
#include "support/kit.h"
#include "support/support.h"

static GPtrArray *problems_with_code(const ScLevel *level, const char *code)
{
    GPtrArray *problems = sc_problems_find(level, SC_SEVERITY_WARNING);
    for (guint i = problems->len; i-- > 0;) {
        if (!g_str_equal(((const ScProblem *)problems->pdata[i])->rule->code, code))
            g_ptr_array_remove_index(problems, i);
    }
    return problems;
}

static guint count_code(const ScLevel *level, const char *code)
{
    g_autoptr(GPtrArray) problems = problems_with_code(level, code);
    return problems->len;
}

static ScId put_slab(ScLevel *level, ScBounds bounds)
{
    return put_tile(level, put_piece(level, "slab", bounds), glms_vec3_zero());
}

/* Where a second floor of 4 × 4 lies, from the first. */
static const struct {
    vec3s offset;
    guint problems;
} neighbours[] = {
    {{{4, 0, 0}}, 0},       {{{3.9F, 0, 0}}, 0},    {{{3.8F, 0, 0}}, 1},  {{{3, 0, 3}}, 1},
    {{{3.5F, 0, 3.5F}}, 0}, {{{1, 0.0005F, 1}}, 1}, {{{1, 0.01F, 1}}, 0},
};

START_TEST(floors_overlap_by_half_a_square_cell_in_one_plane)
{
    g_autoptr(ScLevel) level = kit_level(1);
    put_tile(level, KIT_FLOOR, sc_vec3(102, 3, 102));
    put_tile(level, KIT_FLOOR, glms_vec3_add(sc_vec3(102, 3, 102), neighbours[_i].offset));
    g_autoptr(GPtrArray) problems = problems_with_code(level, "floor-overlap");
    ck_assert_uint_eq(problems->len, neighbours[_i].problems);
    if (problems->len > 0) {
        const ScProblem *problem = problems->pdata[0];
        ck_assert_uint_eq(problem->causes->len, 2);
        ck_assert_ptr_null(problem->fix_label);
        set_property(level, SC_KIND_TILE, 2, "visible", "false");
        ck_assert_uint_eq(count_code(level, "floor-overlap"), 0);
    }
}
END_TEST

START_TEST(a_stack_of_copies_is_one_problem_and_its_fix_keeps_the_first)
{
    g_autoptr(ScLevel) level = sc_level_new();
    const ScId square = put_square_mesh(level, 1, SC_NO_ID);
    for (int i = 0; i < 2000; i++)
        put_tile(level, square, sc_vec3(2, 0, 2));
    g_autoptr(GPtrArray) problems = problems_with_code(level, "floor-overlap");
    ck_assert_uint_eq(problems->len, 1);
    ScEdit *edit = sc_edit_new(level, "Fix");
    sc_edit_fix_problem(edit, problems->pdata[0]);
    apply_edit(edit, level);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_TILE), 1);
    ck_assert_uint_eq(sc_level_at(level, SC_KIND_TILE, 0)->id, 1);
}
END_TEST

/* 5 × 5 floors from (0, 0) to (20, 20), less the one in this column and row. */
static ScLevel *yard_without(int column, int row)
{
    ScLevel *level = kit_level(1);
    for (int x = 0; x < 5; x++) {
        for (int z = 0; z < 5; z++) {
            if (x != column || z != row)
                put_tile(level, KIT_FLOOR, sc_vec3(4 * x + 2, 0, 4 * z + 2));
        }
    }
    return level;
}

START_TEST(a_missing_floor_is_a_gap_and_the_rim_of_the_level_is_none)
{
    g_autoptr(ScLevel) holed = yard_without(2, 3);
    g_autoptr(GPtrArray) problems = problems_with_code(holed, "floor-gap");
    ck_assert_uint_eq(problems->len, 1);
    assert_contains(((const ScProblem *)problems->pdata[0])->message, "near 10, 0, 14");

    g_autoptr(ScLevel) cornerless = yard_without(4, 4);
    ck_assert_uint_eq(count_code(cornerless, "floor-gap"), 0);
    put_slab(cornerless, (ScBounds){{{20, 0, 0}}, {{21, 4, 20}}});
    ck_assert_uint_eq(count_code(cornerless, "floor-gap"), 1);
}
END_TEST

START_TEST(a_gap_is_none_over_a_cellar_or_a_death_plane)
{
    g_autoptr(ScLevel) level = yard_without(2, 3);
    const ScId below = put_slab(level, (ScBounds){{{0, -31, 0}}, {{20, -30, 20}}});
    set_property(level, SC_KIND_TILE, below, "solid", "false");
    ck_assert_uint_eq(count_code(level, "floor-gap"), 1);
    if (_i == 0)
        set_property(level, SC_KIND_TILE, below, "solid", "true");
    else
        set_property(level, SC_KIND_TILE, below, "surface",
                     sc_profile_surface_for(sc_level_profile(level), SC_SURFACE_DEATH_PLANE));
    ck_assert_uint_eq(count_code(level, "floor-gap"), 0);
}
END_TEST

START_TEST(a_gap_is_none_behind_walls)
{
    g_autoptr(ScLevel) level = yard_without(2, 3);
    put_slab(level, (ScBounds){{{7, 0, 11}}, {{8, 4, 17}}});
    put_slab(level, (ScBounds){{{12, 0, 11}}, {{13, 4, 17}}});
    put_slab(level, (ScBounds){{{8, 0, 11}}, {{12, 4, 12}}});
    ck_assert_uint_eq(count_code(level, "floor-gap"), 1);
    put_slab(level, (ScBounds){{{8, 0, 16}}, {{12, 4, 17}}});
    ck_assert_uint_eq(count_code(level, "floor-gap"), 0);
}
END_TEST

/* The body is 0.6 wide. The start, at the origin, is not over these floors. */
START_TEST(a_gap_has_to_be_wider_than_the_player)
{
    const float edge = 40 + 0.1F * _i;
    const float widths[] = {0.5F, 0.9F, 7.9F, 8.6F};
    const guint expected[] = {0, 1, 1, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        g_autoptr(ScLevel) level = sc_level_new();
        put_slab(level, (ScBounds){{{30, -1, 30}}, {{edge, 0, 36}}});
        put_slab(level, (ScBounds){{{edge + widths[i], -1, 30}}, {{60, 0, 36}}});
        ck_assert_uint_eq(count_code(level, "floor-gap"), expected[i]);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, floors_overlap_by_half_a_square_cell_in_one_plane, 0,
                        G_N_ELEMENTS(neighbours));
    tcase_add_test(tests, a_stack_of_copies_is_one_problem_and_its_fix_keeps_the_first);
    tcase_add_test(tests, a_missing_floor_is_a_gap_and_the_rim_of_the_level_is_none);
    tcase_add_loop_test(tests, a_gap_is_none_over_a_cellar_or_a_death_plane, 0, 2);
    tcase_add_test(tests, a_gap_is_none_behind_walls);
    tcase_add_loop_test(tests, a_gap_has_to_be_wider_than_the_player, 0, 5);
}
