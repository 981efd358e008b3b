/* The main job in the real window: open, import, bake, undo, save, export. */
#include "app/window/driver.h"
#include "editor/files/level-file.h"
#include "model/level/level-query.h"

/* A 4 × 4 floor with nothing above it. Under the default bake settings its light is
 * 127.5 · (sky + sun · 0.8 · sin 45°): (128, 144, 176) / 255 + (255, 242, 221) / 255 · 0.5657. */
#define assert_lit_by_default_sun(light) assert_rgb((light)[0], 136, 140, 151)

static ScLevel *floor_level(void)
{
    ScLevel *level = level_from("'bake': {'quality': 'classic'}");
    put_tile(level, put_square_mesh(level, 4, SC_NO_ID), sc_vec3(0, 0, 0));
    return level;
}

static const ScColor *light_of(const ScLevel *level)
{
    GBytes *light = sc_tile_cast(sc_level_at(level, SC_KIND_TILE, 0))->light;
    return light != NULL ? g_bytes_get_data(light, NULL) : NULL;
}

START_TEST(opens_bakes_undoes_and_saves)
{
    g_autoptr(ScLevel) level = floor_level();
    ck_assert(sc_level_save(level, "floor.sconce", NULL));
    g_autofree char *original = file_text("floor.sconce");
    open_window(NULL);
    press("ctrl+o");
    choose_file("floor.sconce");
    ck_assert_str_eq(gtk_window_get_title(the_window()), "floor – Sconce");

    click("lighting/bake");
    assert_lit_by_default_sun(light_of(the_level()));
    ck_assert_uint_eq(undo_steps(), 1);
    ck_assert_str_eq(gtk_window_get_title(the_window()), "• floor – Sconce");
    press("ctrl+z");
    ck_assert_ptr_null(light_of(the_level()));
    ck_assert_str_eq(gtk_window_get_title(the_window()), "floor – Sconce");

    press("ctrl+shift+z ctrl+s");
    g_autoptr(ScLevel) saved = sc_level_open("floor.sconce", NULL);
    assert_lit_by_default_sun(light_of(saved));
    g_autofree char *backup = file_text("floor.sconce.bak");
    ck_assert_str_eq(backup, original);

    press("ctrl+q");
    wait_until(the_window() == NULL);
}
END_TEST

START_TEST(a_preset_and_its_bake_are_one_step)
{
    open_window_on(floor_level(), "floor.sconce");
    click("lighting/flat");
    /* An even white sky and nothing else: 127.5, rounded. */
    assert_rgb(light_of(the_level())[0], 128, 128, 128);
    ck_assert(gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(widget("lighting/flat"))));
    ck_assert_uint_eq(undo_steps(), 1);
    click("undo");
    ck_assert_float_eq(sc_level_bake(the_level())->sun_strength, 0.8F);
    assert_lit_by_default_sun(light_of(the_level()));
}
END_TEST

START_TEST(imports_at_the_chosen_size_and_exports)
{
    ck_assert(g_file_set_contents("yard.obj", "v 0 0 0\nv 0 0 8\nv 8 0 8\nv 8 0 0\nf 1 2 3 4\n", -1,
                                  NULL));
    open_window("yard.obj");
    click("cell-size/GtkText");
    press("ctrl+a");
    type_text("2");
    answer("Import “yard.obj”", "Import");
    wait_until(count_of(SC_KIND_TILE) == 1 && light_of(the_level()) != NULL);
    assert_vec3(sc_level_bounds(the_level()).max, 4, 0, 4);
    ck_assert(sc_document_is_modified(sc_workspace_document(the_workspace())));

    press("ctrl+e");
    answer("Export Level", "Export…");
    choose_file("out");
    g_autofree char *exported = file_text("out.glb");
    ck_assert(g_str_has_prefix(exported, "glTF"));
}
END_TEST

static void assert_exported_again(void)
{
    ck_assert_int_eq(remove("out.gltf"), 0);
    press("F7");
    g_autofree char *text = file_text("out.gltf");
    assert_contains(text, "\"merged\"");
}

START_TEST(export_again_keeps_to_its_level)
{
    open_window_on(floor_level(), "floor.sconce");
    press("F7");
    answer("Export with Errors?", "Export Anyway");
    click("export-merge");
    click("export-format");
    press("Down Return");
    answer("Export Level", "Export…");
    choose_file("out");
    assert_exported_again();

    press("ctrl+n F7");
    answer("Export Level", "Cancel");
    press("ctrl+o");
    choose_file("floor.sconce");
    assert_exported_again();
}
END_TEST

START_TEST(a_damaged_file_is_named_and_the_open_level_stays)
{
    ck_assert(g_file_set_contents("bad.sconce", "{\"format\": <", -1, NULL));
    open_window_on(floor_level(), "floor.sconce");
    press("ctrl+o");
    choose_file("bad.sconce");
    assert_contains(adw_message_dialog_get_body(ADW_MESSAGE_DIALOG(widget("AdwMessageDialog"))),
                    "bad.sconce: line 1");
    answer("The Level Could Not Be Opened", "Close");
    ck_assert_uint_eq(count_of(SC_KIND_TILE), 1);
}
END_TEST

START_TEST(asks_before_unsaved_work_is_lost)
{
    open_window_on(floor_level(), "floor.sconce");
    press("ctrl+b");
    press("ctrl+n");
    answer("Save Changes?", "Cancel");
    ck_assert_uint_eq(count_of(SC_KIND_TILE), 1);
    press("ctrl+n");
    answer("Save Changes?", "Discard");
    ck_assert_uint_eq(count_of(SC_KIND_TILE), 0);

    click("File");
    click("Open Recent");
    click("floor.sconce — ~");
    ck_assert_ptr_null(light_of(the_level()));
    press("ctrl+b");
    press("ctrl+q");
    answer("Save Changes?", "Save");
    wait_until(the_window() == NULL);
    g_autoptr(ScLevel) saved = sc_level_open("floor.sconce", NULL);
    assert_lit_by_default_sun(light_of(saved));
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, opens_bakes_undoes_and_saves);
    tcase_add_test(tests, a_preset_and_its_bake_are_one_step);
    tcase_add_test(tests, imports_at_the_chosen_size_and_exports);
    tcase_add_test(tests, export_again_keeps_to_its_level);
    tcase_add_test(tests, a_damaged_file_is_named_and_the_open_level_stays);
    tcase_add_test(tests, asks_before_unsaved_work_is_lost);
}
