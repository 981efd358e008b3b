/* The Lighting panel in the real window. An open floor's red byte is
 * 127.5 · (128 / 255 + 0.8 · sin elevation) by day, and 128 under the Flat preset. */
#include "app/window/driver.h"
#include "editor/files/level-file.h"
#include "model/level/level-query.h"

/* Two floors that are far apart, with a flickering lamp above the second. */
static void open_floors(void)
{
    ScLevel *level = level_from(
        "'bake': {'quality': 'final', 'min_light': '#383430'}, 'zones': [{'start': true}], "
        "'lights': [{'position': [20, 1, 0], 'flicker': true}]");
    const ScId mesh = put_square_mesh(level, 4, SC_NO_ID);
    put_tile(level, mesh, sc_vec3(0, 0, 0));
    put_tile(level, mesh, sc_vec3(20, 0, 0));
    open_window_on(level, "floors.sconce");
    raise_panel("lighting");
}

static const ScTile *floor_of(const ScLevel *level, guint index)
{
    return sc_tile_cast(sc_level_at(level, SC_KIND_TILE, index));
}

static int red_of(const ScLevel *level)
{
    GBytes *light = floor_of(level, 0)->light;
    return light != NULL ? *(const uint8_t *)g_bytes_get_data(light, NULL) : -1;
}

static bool is_checked(const char *path)
{
    return gtk_check_button_get_active(GTK_CHECK_BUTTON(widget(path)));
}

START_TEST(dragging_the_sun_relights_in_one_step)
{
    open_floors();
    ck_assert_int_eq(red_of(the_level()), -1);
    /* From the middle, and out beyond the eastern rim. */
    drag_across("sun-dial", 0.5, 0.95);
    ck_assert_float_eq_tol(sc_level_bake(the_level())->sun_azimuth, 90, 1.5F);
    ck_assert_float_eq(sc_level_bake(the_level())->sun_elevation, 0);
    ck_assert_int_eq(red_of(the_level()), 64);
    ck_assert_uint_eq(undo_steps(), 1);
    ck_assert_str_eq(
        sc_history_name(sc_document_history(sc_workspace_document(the_workspace())), 0),
        "Change Sun Direction");
    assert_contains(gtk_label_get_label(GTK_LABEL(widget("bake-status"))), "for 8 vertices");
    click("undo");
    ck_assert_int_eq(red_of(the_level()), 136);

    click("lighting/live");
    drag_across("sun-dial", 0.5, 0.05);
    ck_assert_float_eq_tol(sc_level_bake(the_level())->sun_azimuth, 270, 1.5F);
    ck_assert_int_eq(red_of(the_level()), 136);
    g_autofree char *path =
        g_build_filename(g_get_user_config_dir(), "sconce/preferences.ini", NULL);
    g_autofree char *preferences = file_text(path);
    assert_contains(preferences, "live=false");
}
END_TEST

START_TEST(a_save_before_the_light_has_settled_holds_the_settled_light)
{
    open_floors();
    ScEdit *edit = sc_workspace_edit(the_workspace(), "Raise the Sun");
    SC_EDIT(ScBakeSettings, edit, sc_level_bake(the_level()))->sun_elevation = 90;
    sc_workspace_apply(the_workspace(), edit);
    gtk_widget_activate_action(GTK_WIDGET(the_window()), "win.save", NULL);
    settle();
    g_autoptr(ScLevel) saved = sc_level_open("floors.sconce", NULL);
    ck_assert_int_eq(red_of(saved), 166);
    ck_assert_int_eq(red_of(the_level()), 166);
    ck_assert(!sc_document_is_modified(sc_workspace_document(the_workspace())));
}
END_TEST

START_TEST(a_selection_bakes_with_other_settings_and_is_frozen)
{
    open_floors();
    click("selected-only");
    ck_assert(is_checked("lighting/live"));
    click("keep-settings");
    click("lighting/bake");
    ck_assert_uint_eq(undo_steps(), 0);
    click_at(sc_vec3(2, 0, 2));
    raise_panel("lighting");
    click("lighting/flat");
    ck_assert_int_eq(red_of(the_level()), 128);
    ck_assert_ptr_null(floor_of(the_level(), 1)->light);
    ck_assert_float_eq(sc_level_bake(the_level())->sun_strength, 0.8F);
    ck_assert_uint_eq(undo_steps(), 1);
    assert_contains(gtk_label_get_label(GTK_LABEL(widget("frozen-count"))), "Frozen: 1");

    click("keep-settings");
    click("selected-only");
    ck_assert(gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(widget("lighting/day"))));
    drag_across("sun-dial", 0.5, 0.95);
    ck_assert_int_eq(red_of(the_level()), 128);
    ck_assert_ptr_nonnull(floor_of(the_level(), 1)->light);
    click("thaw-all");
    ck_assert_int_eq(red_of(the_level()), 64);
    ck_assert_ptr_null(find_widget("frozen-count"));
}
END_TEST

START_TEST(presets_are_saved_and_can_set_the_fog)
{
    open_floors();
    enter("preset-name", "Noon");
    click("presets-set-fog");
    click("lighting/night");
    assert_rgb(sc_level_start_zone(the_level())->fog_color, 0x0c, 0x10, 0x24);
    ck_assert_uint_eq(undo_steps(), 1);
    click("lighting/Noon");
    ck_assert_int_eq(red_of(the_level()), 136);
    assert_rgb(sc_level_start_zone(the_level())->fog_color, 0x30, 0x38, 0x50);
    click("remove-preset");
    ck_assert_ptr_null(find_widget("lighting/Noon"));
}
END_TEST

START_TEST(flicker_frames_come_and_go)
{
    open_floors();
    click("flicker-frames");
    ck_assert_ptr_null(floor_of(the_level(), 0)->light_frames);
    ck_assert_ptr_nonnull(floor_of(the_level(), 1)->light_frames);
    click("flicker-frames");
    ck_assert_ptr_null(floor_of(the_level(), 1)->light_frames);

    gboolean clipped = FALSE;
    click("show-clipped");
    g_object_get(the_viewport(), "clipped", &clipped, NULL);
    ck_assert(clipped);
}
END_TEST

START_TEST(undo_works_in_a_colour_picker)
{
    open_floors();
    click("lighting/night");
    click("lighting/ScColorButton");
    type_text("#ff0000");
    press("Return");
    assert_rgb(sc_level_bake(the_level())->sun_color, 255, 0, 0);
    press("ctrl+z");
    assert_rgb(sc_level_bake(the_level())->sun_color, 0x98, 0xb0, 0xff);
    ck_assert_uint_eq(undo_steps(), 1);
    click("lighting/ScColorButton");
    press("ctrl+z");
    assert_rgb(sc_level_bake(the_level())->sun_color, 0xff, 0xf2, 0xdd);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, dragging_the_sun_relights_in_one_step);
    tcase_add_test(tests, a_save_before_the_light_has_settled_holds_the_settled_light);
    tcase_add_test(tests, a_selection_bakes_with_other_settings_and_is_frozen);
    tcase_add_test(tests, presets_are_saved_and_can_set_the_fog);
    tcase_add_test(tests, flicker_frames_come_and_go);
    tcase_add_test(tests, undo_works_in_a_colour_picker);
}
