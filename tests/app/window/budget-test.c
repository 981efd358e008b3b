/* The Budget panel, its problems, and the costs in the Export dialog. */
#include "app/budget/budget-view.h"
#include "app/budget/proposal.h"
#include "app/window/driver.h"

/* A floor, and a wall 20 cells to its north: four triangles in view at the most. */
static void open_level(const char *profile)
{
    g_autofree char *members = g_strdup_printf(
        "'profile': {%s}, 'grid': {'origin': [-2, -2], 'width': 4, 'height': 4},"
        "'zones': [{'start': true}], 'brushes': [{'position': [0, -1, 0], 'size': [24, 1, 24]},"
        "{'position': [0, 0, -20], 'size': [4, 4, 1]}]",
        profile);
    open_window_on(level_from(members), "wall.sconce");
}

static bool says(const char *path, const char *start)
{
    GtkWidget *label = find_widget(path);
    return label != NULL && g_str_has_prefix(gtk_label_get_text(GTK_LABEL(label)), start);
}

START_TEST(an_excess_is_fitted_as_one_undo_step)
{
    open_level("'platform': 'n64', 'triangle_limit': 2");
    press("ctrl+shift+b");
    wait_until(says("budget-verdict", "Does not fit"));
    ck_assert(says("budget-worst", "4"));
    click("budget-worst-view");
    const ScView view = sc_viewport_view(the_viewport());
    ck_assert_float_eq_tol(view.eye.y, 1.7F, 0.01F);
    ck_assert_float_lt(view.forward.z, -0.7F);

    raise_panel("problems");
    click("budget-triangles/fix");
    wait_until(says("budget-costs", "• Draw distance"));
    ck_assert(says("budget-p95", "2"));
    click("budget-before");
    ck_assert_ptr_eq(sc_proposal_shown(the_workspace()), sc_proposal(the_workspace())->before);
    click("budget-discard");
    ck_assert(sc_proposal(the_workspace()) == NULL && undo_steps() == 0);

    click("fit-to-budget");
    click("budget-apply");
    ck_assert(sc_level_profile(the_level())->draw_distance > 0 && undo_steps() == 1);
    wait_until(says("budget-verdict", "Fits") && find_widget("budget-triangles") == NULL);
    click("undo");
    wait_until(says("budget-verdict", "Does not fit"));

    click("fit-to-budget");
    widget("budget-apply");
    click("redo");
    ck_assert_ptr_null(sc_proposal(the_workspace()));
}
END_TEST

START_TEST(the_look_has_the_consoles_draw_distance_and_an_export_shows_the_costs)
{
    open_level("'platform': 'n64', 'draw_distance': 12");
    const ScPreview *preview = sc_workspace_preview(the_workspace());
    ck_assert_float_eq(sc_preview_draw_distance(preview), 0);
    press("F4");
    wait_until(sc_preview_draw_distance(preview) == 12);
    wait_until(sc_budget_view_level(the_workspace(), SC_ALL_REGIONS, true) != NULL);
    press("F5");
    press("Escape ctrl+e");
    wait_until(says("export-verdict", "Fits the Nintendo 64"));
    ck_assert(says("export-costs/budget-worst", "2"));
    answer("Export Level", "Cancel");
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, an_excess_is_fitted_as_one_undo_step);
    tcase_add_test(tests, the_look_has_the_consoles_draw_distance_and_an_export_shows_the_costs);
}
