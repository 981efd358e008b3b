/* sconce vis, and what regions do to sconce render. */
#include "support/program.h"

#include "model/file/disk.h"

/* Two boxes of one quad a side in a grid of two cells; each region draws only itself. */
static void set_up(void)
{
    g_free(scratch_file(
        "a.sconce",
        "{\"format\": \"sconce-level\", \"grid\": {\"width\": 2, \"height\": 1},"
        " \"profile\": {\"triangle_budget\": 20},"
        " \"regions\": {\"cells\": [\"01\"], \"masks\": [1, 2], \"mine\": 7},"
        " \"brushes\": [{\"position\": [0.5, 0, 0.5]}, {\"position\": [1.5, 0, 0.5]}]}"));
}

static bool pictures_match(const char *first, const char *second)
{
    const char *const commands[] = {first, second};
    g_autofree char *path = scratch_path("p.png");
    char *digests[2];
    for (int i = 0; i < 2; i++) {
        g_autofree char *arguments =
            g_strconcat("render -o p.png --size 48x48 ", commands[i], NULL);
        g_auto(Outcome) outcome = run_program(arguments);
        assert_status(outcome, 0);
        g_autoptr(GBytes) png = sc_disk_read(path, NULL);
        digests[i] = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, png);
    }
    const bool same = g_str_equal(digests[0], digests[1]);
    g_free(digests[0]);
    g_free(digests[1]);
    return same;
}

START_TEST(traces_masks_and_warns_of_the_budget)
{
    g_auto(Outcome) outcome = run_program("vis a.sconce -o b.sconce --json");
    assert_status(outcome, 0);
    assert_contains(outcome.err, "24 triangles, over the budget of 20");
    g_autoptr(json_object) answer = outcome_json(&outcome);
    ck_assert_int_eq(json_object_get_int(json_object_object_get(answer, "regions")), 2);
    g_autofree char *path = scratch_path("b.sconce");
    g_autofree char *text = file_text(path);
    assert_contains(text, "[3, 3]");
    assert_contains(text, "\"mine\": 7");

    ck_assert(!pictures_match("a.sconce --eye 0.5,3,0.5", "b.sconce --eye 0.5,3,0.5"));
    ck_assert(pictures_match("a.sconce --eye 0.5,3,3", "b.sconce --eye 0.5,3,3"));
    ck_assert(!pictures_match("a.sconce", "a.sconce --overlays regions"));
}
END_TEST

/* The player stands on one box, which is below the view, and faces one side of another. */
START_TEST(counts_what_is_in_view_and_before_the_fog)
{
    g_autofree char *text = g_strdup_printf(
        "{\"format\": \"sconce-level\", \"grid\": {\"width\": 12, \"height\": 1},"
        " \"zones\": [{\"start\": true, \"fog_mode\": \"pixel\","
        " \"fog_min\": [1, 4], \"fog_max\": [2, %d]}],"
        " \"objects\": [{\"class\": \"Player start\", \"position\": [0.5, 1, 0.5]}],"
        " \"brushes\": [{\"position\": [0.5, 0, 0.5]}, {\"position\": [10.5, 2.2, 0.5]}]}",
        _i == 0 ? 20 : 5);
    g_free(scratch_file("far.sconce", text));
    g_auto(Outcome) outcome = run_program("vis far.sconce --regions one --json");
    assert_status(outcome, 0);
    g_autoptr(json_object) answer = outcome_json(&outcome);
    json_object *in_view = json_object_object_get(answer, "triangles_in_view");
    ck_assert_int_eq(json_object_get_int(json_object_object_get(in_view, "max")), _i == 0 ? 2 : 0);
    ck_assert_int_eq(json_object_get_int(json_object_object_get(in_view, "median")), 0);
}
END_TEST

static void write_carved(const char *name, const char *masks)
{
    g_autofree char *text = g_strdup_printf(
        "{\"format\": \"sconce-level\", \"version\": 2, \"grid\": {\"width\": 20, \"height\": 1},"
        " \"regions\": {\"cells\": [\"00000000001111111111\"], \"masks\": [%s]},"
        " \"brushes\": [{\"position\": [10, 0, 0.5], \"size\": [20, 3, 1]},"
        " {\"operation\": \"subtract\", \"position\": [10, 1, 0.5], \"size\": [18, 1, 0.8]}]}",
        masks);
    g_free(scratch_file(name, text));
}

START_TEST(render_culls_a_large_cut_brush_by_triangle)
{
    write_carved("whole.sconce", "");
    write_carved("halves.sconce", "1, 2");
    ck_assert(pictures_match("whole.sconce --eye 5,1.5,0.5 --target 0,1.5,0.5",
                             "halves.sconce --eye 5,1.5,0.5 --target 0,1.5,0.5"));
    ck_assert(!pictures_match("whole.sconce --eye 9,1.5,0.5 --target 20,1.5,0.5",
                              "halves.sconce --eye 9,1.5,0.5 --target 20,1.5,0.5"));
}
END_TEST

START_TEST(saves_in_place)
{
    g_auto(Outcome) outcome = run_program("vis a.sconce --regions one --masks distance");
    assert_status(outcome, 0);
    ck_assert_str_eq(outcome.out, "");
    g_autofree char *path = scratch_path("a.sconce");
    g_autofree char *text = file_text(path);
    ck_assert_ptr_null(strstr(text, "\"01\""));
}
END_TEST

START_TEST(refuses_wrong_usage)
{
    static const char *const wrong[] = {"--regions rooms", "--masks",      "--floors 2",
                                        "--distance nan",  "--threads=-1", "--camera-height 0"};
    g_autofree char *arguments = g_strconcat("vis missing.sconce ", wrong[_i], NULL);
    g_auto(Outcome) outcome = run_program(arguments);
    assert_status(outcome, 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, traces_masks_and_warns_of_the_budget);
    tcase_add_loop_test(tests, counts_what_is_in_view_and_before_the_fog, 0, 2);
    tcase_add_test(tests, render_culls_a_large_cut_brush_by_triangle);
    tcase_add_test(tests, saves_in_place);
    tcase_add_loop_test(tests, refuses_wrong_usage, 0, 6);
}
