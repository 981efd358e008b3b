#include "support/program.h"

static Outcome run_on(const char *members, const char *arguments)
{
    g_autofree char *text =
        g_strdup_printf("{\"format\": \"sconce-level\", \"version\": 1, %s}", members);
    g_free(scratch_file("level.sconce", g_strdelimit(text, "'", '"')));
    return run_program(arguments);
}

static const char *text_of(json_object *entry, const char *key)
{
    return json_object_get_string(json_object_object_get(entry, key));
}

START_TEST(an_error_fails_and_is_listed_as_json)
{
    g_auto(Outcome) outcome =
        run_on("'lights': [{'name': 'Torch', 'color': '#000000'}]", "check level.sconce --json");
    assert_status(outcome, 1);
    g_autoptr(json_object) answer = outcome_json(&outcome);
    json_object *problems = json_object_object_get(answer, "problems");
    ck_assert_uint_eq(json_object_array_length(problems), 2);
    ck_assert_str_eq(text_of(json_object_array_get_idx(problems, 0), "code"), "start-zone");
    ck_assert_str_eq(text_of(json_object_array_get_idx(problems, 0), "severity"), "error");
    assert_contains(text_of(json_object_array_get_idx(problems, 1), "message"), "Torch");
}
END_TEST

START_TEST(a_warning_is_a_line_and_succeeds)
{
    g_auto(Outcome) outcome =
        run_on("'zones': [{'start': true, 'fog_max': [8, 40]}]", "check level.sconce");
    assert_status(outcome, 0);
    ck_assert(g_regex_match_simple("\\Awarning: .* \\[fog-range\\]\n\\z", outcome.out, 0, 0));
}
END_TEST

START_TEST(a_sound_level_has_an_empty_list)
{
    g_auto(Outcome) outcome = run_on("'zones': [{'start': true}]", "check level.sconce --json");
    assert_status(outcome, 0);
    g_autoptr(json_object) answer = outcome_json(&outcome);
    ck_assert_uint_eq(json_object_array_length(json_object_object_get(answer, "problems")), 0);
}
END_TEST

START_TEST(bad_input_and_wrong_usage_print_no_list)
{
    g_auto(Outcome) bad = run_on("'zones': 7", "check level.sconce --json");
    assert_status(bad, 1);
    assert_contains(bad.err, "level.sconce: zones");
    ck_assert_str_eq(bad.out, "");
    g_auto(Outcome) misused = run_program("check");
    assert_status(misused, 2);
}
END_TEST

START_TEST(export_warns_about_errors_and_goes_on)
{
    g_auto(Outcome) outcome = run_on("'brushes': [{}], 'lights': [{'color': '#000000'}]",
                                     "export level.sconce -o out.glb");
    assert_status(outcome, 0);
    assert_contains(outcome.err, "[start-zone]\nExported");
    g_autofree char *path = scratch_path("out.glb");
    g_autofree char *exported = file_text(path);
    ck_assert(g_str_has_prefix(exported, "glTF"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_error_fails_and_is_listed_as_json);
    tcase_add_test(tests, a_warning_is_a_line_and_succeeds);
    tcase_add_test(tests, a_sound_level_has_an_empty_list);
    tcase_add_test(tests, bad_input_and_wrong_usage_print_no_list);
    tcase_add_test(tests, export_warns_about_errors_and_goes_on);
}
