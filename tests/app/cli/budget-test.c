/* sconce budget. */
#include "support/program.h"

/* A floor, and a wall 20 cells to its north. */
static void write_level(const char *profile)
{
    g_autofree char *text =
        g_strdup_printf("{\"format\": \"sconce-level\", \"version\": 2, \"profile\": {%s},"
                        " \"grid\": {\"origin\": [-2, -2], \"width\": 4, \"height\": 4},"
                        " \"zones\": [{\"start\": true}], \"brushes\": [{\"position\": [0, -1, 0], "
                        "\"size\": [24, 1, 24]},"
                        " {\"position\": [0, 0, -20], \"size\": [4, 4, 1]}]}",
                        profile);
    g_free(scratch_file("a.sconce", text));
}

static json_object *member(json_object *json, const char *pointer)
{
    json_object *found = NULL;
    ck_assert_msg(json_pointer_get(json, pointer, &found) == 0, "no %s", pointer);
    return found;
}

static int number(json_object *json, const char *pointer)
{
    return json_object_get_int(member(json, pointer));
}

START_TEST(it_prints_the_figures_and_their_limits)
{
    write_level("");
    g_auto(Outcome) outcome = run_program("budget a.sconce --platform n64 --json");
    assert_status(outcome, 0);
    g_autoptr(json_object) json = outcome_json(&outcome);
    ck_assert(json_object_get_boolean(member(json, "/fits")));
    /* The floor's top and the wall's front. */
    ck_assert_int_eq(number(json, "/triangles_in_view/max"), 4);
    ck_assert_int_le(number(json, "/triangles_in_view/median"), 2);
    ck_assert_int_le(number(json, "/triangles_in_view/p95"), 4);
    ck_assert_int_eq(number(json, "/triangles_in_view/limit"), 4000);
    ck_assert_int_eq(number(json, "/texture_bytes/used"), 0);
    ck_assert_int_eq(number(json, "/texture_bytes/limit"), 1024 * 1024);
    ck_assert_int_gt(number(json, "/mesh_bytes/used"), 0);
    ck_assert_float_eq_tol(json_object_get_double(member(json, "/worst_view/eye/1")), 1.7, 0.01);
    ck_assert_uint_eq(json_object_array_length(member(json, "/problems")), 0);
}
END_TEST

START_TEST(fitting_saves_what_it_found)
{
    write_level("\"platform\": \"n64\", \"triangle_limit\": 2");
    g_auto(Outcome) over = run_program("budget a.sconce");
    assert_status(over, 0);
    assert_contains(over.out, "the limit is 2 [budget-triangles]\nThe level does not fit");
    g_auto(Outcome) fitted = run_program("budget a.sconce --fit -o b.sconce");
    assert_status(fitted, 0);
    assert_contains(fitted.err, "Draw distance: ");
    g_auto(Outcome) within = run_program("budget b.sconce");
    ck_assert_str_eq(within.out, fitted.out);
    assert_contains(within.out, "The level fits");

    write_level("\"platform\": \"n64\", \"triangle_limit\": 1");
    g_auto(Outcome) hopeless = run_program("budget a.sconce --fit -o c.sconce");
    assert_status(hopeless, 1);
    assert_contains(hopeless.err, "a.sconce: no settings make it fit");
    g_autofree char *path = scratch_path("c.sconce");
    ck_assert(!g_file_test(path, G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(wrong_usage_is_refused)
{
    static const char *const uses[] = {"budget a.sconce", "budget a.sconce --platform godot",
                                       "budget a.sconce --platform ps1 -o b.sconce"};
    write_level("");
    g_auto(Outcome) outcome = run_program(uses[_i]);
    assert_status(outcome, 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_prints_the_figures_and_their_limits);
    tcase_add_test(tests, fitting_saves_what_it_found);
    tcase_add_loop_test(tests, wrong_usage_is_refused, 0, 3);
}
