/* The Problems panel, the count in the status line, and the warning before an export. */
#include "app/lighting/baking.h"
#include "app/problems/checker.h"
#include "app/window/driver.h"
#include "app/workspace/job.h"

static void await_check(void)
{
    wait_until(sc_checker_is_current(the_workspace()));
    settle();
}

#define assert_tally(severity, count)                                                              \
    ck_assert_str_eq(gtk_label_get_text(GTK_LABEL(widget("problem-tally/" severity))), (count))

START_TEST(a_row_shows_its_cause_and_its_fix_can_be_undone)
{
    open_window_on(level_from("'zones': [{'start': true}], 'brushes': [{}], 'lights': [{'id': 7, "
                              "'position': [50, 3, 40], 'color': '#000000'}]"),
                   "dark.sconce");
    /* Or the first fix would relight the brush too. */
    sc_baking_choose(the_workspace(), SC_BAKE_LIVE, false);
    await_check();
    assert_tally("error", "0");
    assert_tally("warning", "1");
    click("problem-tally");
    click("light-black/message");
    const ScSelection *selection = sc_workspace_selection(the_workspace());
    ck_assert_uint_eq(sc_selection_count(selection), 1);
    ck_assert(sc_selection_contains(selection, (ScKey){SC_KIND_LIGHT, 7}));
    const ScView view = sc_viewport_view(the_viewport());
    const vec3s to_light = glms_vec3_normalize(glms_vec3_sub(sc_vec3(50, 3, 40), view.eye));
    ck_assert_float_gt(glms_vec3_dot(to_light, view.forward), 0.98F);

    click("light-black/fix");
    await_check();
    assert_tally("warning", "0");
    ck_assert_uint_eq(undo_steps(), 1);
    press("ctrl+z");
    await_check();
    ck_assert_ptr_nonnull(find_widget("light-black"));

    click("light-black/fix");
    await_check();
    click("tile-unlit/fix");
    widget("No Problems");
}
END_TEST

START_TEST(export_warns_about_errors_first)
{
    open_window_on(level_from("'brushes': [{}]"), "zoneless.sconce");
    press("ctrl+e");
    answer("Export with Errors?", "Show Problems");
    widget("problems/start-zone");
    assert_tally("error", "1");
    press("ctrl+e");
    answer("Export with Errors?", "Export Anyway");
    answer("Export Level", "Export…");
    choose_file("out");
    ck_assert(g_file_test("out.glb", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(edits_start_no_check_until_they_pause_and_a_check_ends_no_drag)
{
    open_window(NULL);
    await_check();
    ScDocument *document = sc_workspace_document(the_workspace());
    const ScTransaction drag = sc_document_begin(document, "Drag");
    for (int end = 21; end < 40; end++) {
        ScEdit *edit = sc_document_edit(document, "Step");
        SC_EDIT(ScZone, edit, sc_level_at(the_level(), SC_KIND_ZONE, 0))->fog_max[1] = end;
        ck_assert(sc_document_apply(document, edit, NULL));
        ck_assert_uint_eq(sc_jobs(the_workspace())->len, 0);
    }
    ck_assert_uint_eq(sc_checker_problems(the_workspace())->len, 0);
    await_check();
    assert_tally("warning", "1");
    ck_assert_uint_eq(sc_document_transaction(document), drag);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, a_row_shows_its_cause_and_its_fix_can_be_undone);
    tcase_add_test(tests, export_warns_about_errors_first);
    tcase_add_test(tests, edits_start_no_check_until_they_pause_and_a_check_ends_no_drag);
}
