/* The Scenarios panel and probes in the real window. An open floor's red byte is
 * 127.5 · (128 / 255 + sun_strength · sin elevation). */
#include "app/lighting/scenarios.h"
#include "app/window/driver.h"
#include "editor/files/level-file.h"

static void open_floor(const char *members)
{
    ScLevel *level = level_from(members);
    put_tile(level, put_square_mesh(level, 4, SC_NO_ID), glms_vec3_zero());
    open_window_on(level, "floor.sconce");
}

static int red_in(const ScLevel *level, ScId scenario)
{
    g_autoptr(ScLevel) shown = sc_level_in_scenario(level, scenario);
    GBytes *light = sc_tile_cast(sc_level_at(shown, SC_KIND_TILE, 0))->light;
    return light != NULL ? *(const uint8_t *)g_bytes_get_data(light, NULL) : -1;
}

START_TEST(a_scenario_is_added_lit_blended_and_deleted)
{
    open_floor("'zones': [{'start': true}], 'layers': [{'name': 'Torches'}], "
               "'lights': [{'layer': 1, 'position': [0, 1, 0]}]");
    raise_panel("scenarios");
    click("add-scenario");
    wait_until(red_in(the_level(), 1) > 180);
    click("layer-off");
    wait_until(red_in(the_level(), 1) == 136);
    click("override-fog_color");
    ck_assert_ptr_nonnull(sc_level_scenario(the_level(), 1)->fog_colors);

    raise_panel("lighting");
    drag_across("sun-dial", 0.5, 0.95);
    wait_until(red_in(the_level(), 1) == 64);
    click("lighting/flat");
    wait_until(red_in(the_level(), 1) == 128);
    ck_assert(
        sc_record_equal(&sc_level_bake(the_level())->record, sc_record_defaults(SC_KIND_BAKE)));
    ck_assert_uint_eq(undo_steps(), 5);

    raise_panel("scenarios");
    drag_across("blend-amount", 0.03, 0.5);
    ck_assert_float_eq_tol(sc_scenarios_shown(the_workspace()).amount, 0.5F, 0.1F);
    click("delete-scenario");
    ck_assert_uint_eq(sc_scenarios_shown(the_workspace()).from, SC_NO_ID);
    click("undo");
    ck_assert_int_eq(red_in(the_level(), 1), 128);
}
END_TEST

START_TEST(a_save_holds_the_light_of_scenarios_that_are_not_shown)
{
    open_floor("'scenarios': [{'name': 'night', 'bake': {'sun_strength': 0.2}}]");
    ScEdit *edit = sc_workspace_edit(the_workspace(), "Raise the Sun");
    SC_EDIT(ScBakeSettings, edit, sc_level_bake(the_level()))->sun_elevation = 90;
    sc_workspace_apply(the_workspace(), edit);
    gtk_widget_activate_action(GTK_WIDGET(the_window()), "win.save", NULL);
    settle();
    g_autoptr(ScLevel) saved = sc_level_open("floor.sconce", NULL);
    ck_assert_int_eq(red_in(saved, 1), 90);
    wait_until(red_in(the_level(), 1) == 90);
    ck_assert(!sc_document_is_modified(sc_workspace_document(the_workspace())));

    raise_panel("lighting");
    click("lighting/live");
    drag_across("sun-dial", 0.5, 0.95);
    ck_assert_int_eq(red_in(the_level(), 1), 90);
    click("lighting/bake");
    ck_assert_int_eq(red_in(the_level(), 1), 64);
}
END_TEST

static const ScProbes *shown_probes(void)
{
    ScFrame frame = {0};
    sc_preview_fill_light(sc_workspace_preview(the_workspace()), &frame);
    return frame.probes;
}

START_TEST(probes_follow_the_setting)
{
    open_floor("'zones': [{'start': true}]");
    raise_panel("lighting");
    click("lighting/probes/GtkCheckButton");
    wait_until(shown_probes() != NULL);
    ck_assert_uint_gt(shown_probes()->list->len, 0);
    click("show-probes");
    click("undo");
    ck_assert_ptr_null(shown_probes());
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, a_scenario_is_added_lit_blended_and_deleted);
    tcase_add_test(tests, a_save_holds_the_light_of_scenarios_that_are_not_shown);
    tcase_add_test(tests, probes_follow_the_setting);
}
