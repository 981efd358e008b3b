/* Importing a map in the real window, and reloading it when it changes. */
#include "app/window/driver.h"
#include "editor/exchange/maps.h"

static void write_file(const char *name, const char *text)
{
    ck_assert(g_file_set_contents(name, text, -1, NULL));
}

static float level_width(void)
{
    return sc_bounds_size(sc_level_bounds(the_level())).x;
}

START_TEST(a_map_is_imported_with_a_chosen_wad_and_its_new_warning_is_shown)
{
    g_autoptr(GBytes) wad = wad_bytes(WAD2_BARE, "wall");
    g_mkdir_with_parents("away", 0700);
    ck_assert(g_file_set_contents("away/base.wad", g_bytes_get_data(wad, NULL),
                                  (gssize)g_bytes_get_size(wad), NULL));
    write_file("hall.map", WORLD(CUBE("wall")));
    open_window("hall.map");
    ck_assert_float_eq(gtk_spin_button_get_value(GTK_SPIN_BUTTON(widget("cell-size"))), 32);
    ck_assert(gtk_switch_get_active(GTK_SWITCH(widget("subdivide"))));
    click("WAD…");
    choose_file("away/base.wad");
    answer("Import “hall.map”", "Import");
    assert_contains(gtk_label_get_text(GTK_LABEL(widget("import-warnings"))), "palette.lmp");
    ck_assert_uint_eq(count_of(SC_KIND_TILE), 0);
    answer("Import “hall.map”", "Import");
    wait_until(count_of(SC_KIND_TEXTURE) == 1);
    ck_assert_float_eq(level_width(), 2);
}
END_TEST

START_TEST(a_changed_source_is_offered_and_reloaded_in_one_step)
{
    write_file("yard.obj", "v 0 0 0\nv 0 0 2\nv 2 0 2\nf 1 2 3\n");
    open_window("yard.obj");
    answer("Import “yard.obj”", "Import");
    wait_until(undo_steps() == 1);
    ck_assert_ptr_null(find_widget("reload-bar"));
    write_file("yard.obj", "mtllib gone.mtl\nv 0 0 0\nv 0 0 2\nv 3 0 2\nf 1 2 3\n");
    widget("reload-bar/“yard.obj” has changed on disk");
    click("reload-bar/Reload");
    ck_assert_float_eq(level_width(), 3);
    ck_assert_uint_eq(undo_steps(), 2);
    wait_until(find_widget("reload-bar") == NULL);
    widget("Reloaded “yard.obj”");
    ck_assert_str_eq(dialog_heading(), "");
    click("1 Warning");
    answer("Warnings of the Reload", "Close");

    press("ctrl+z");
    ck_assert_float_eq(level_width(), 2);
    click("reload-bar/not-now");
    ck_assert_ptr_null(find_widget("reload-bar"));
    press("ctrl+r");
    ck_assert_float_eq(level_width(), 3);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, a_map_is_imported_with_a_chosen_wad_and_its_new_warning_is_shown);
    tcase_add_test(tests, a_changed_source_is_offered_and_reloaded_in_one_step);
}
