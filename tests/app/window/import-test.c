/* What the window asks when it imports a scene. */
#include "app/window/driver.h"
#include "editor/exchange/scenes.h"
#include "model/file/disk.h"

/* A scene whose geometry lies outside its folder, and has two layers of colours. */
START_TEST(outside_files_are_allowed_and_a_colour_layer_is_chosen)
{
    g_autofree char *plain = gltf_text("'nodes': [{'mesh': 0}], 'meshes': [" MESH_WITH(
        ", 'COLOR_0': " RGBA_COLORS ", 'COLOR_1': " RGB_COLORS, "") "]");
    g_autofree char *data = scratch_path("square data.bin");
    g_autoptr(GString) text = g_string_new(plain);
    g_string_replace(text, "square%20data.bin", data, 1);
    g_autofree char *path = scratch_file("download/yard.gltf", text->str);

    open_window(path);
    answer("Read Other Files?", "Allow");
    click("color-layer");
    press("Down Return");
    click("bake");
    answer("Import “yard.gltf”", "Import");
    wait_until(count_of(SC_KIND_TILE) == 1);
    assert_rgb(vertex_at(the_level(), 0, sc_vec3(1, 0, 0)).color, 128, 0, 0);
}
END_TEST

START_TEST(a_game_level_is_opened_relit_and_exported_as_a_copy)
{
    g_autofree char *path = source_path("tests/editor/exchange/groove/made-up.wad");
    g_autoptr(GBytes) original = sc_disk_read(path, NULL);
    ck_assert(sc_disk_write("LEVEL.WAD", original, NULL));
    open_window(NULL);
    press("ctrl+o");
    choose_file("LEVEL.WAD");
    assert_contains(gtk_label_get_text(GTK_LABEL(widget("import-warnings"))), "never tried");
    ck_assert_ptr_null(find_widget("cell-size"));
    answer("Import “LEVEL.WAD”", "Import");
    wait_until(count_of(SC_KIND_TILE) == 7);
    click("thaw-all");
    press("ctrl+e");
    answer("Export Level", "Export…");
    choose_file("COPY");
    g_autoptr(GBytes) relit = sc_disk_read("COPY.WAD", NULL);
    ck_assert(g_bytes_get_size(relit) == g_bytes_get_size(original));
    ck_assert(!g_bytes_equal(relit, original));
    press("ctrl+z F7");
    g_autoptr(GBytes) undone = sc_disk_read("COPY.WAD", NULL);
    ck_assert(g_bytes_equal(undone, original));
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, outside_files_are_allowed_and_a_colour_layer_is_chosen);
    tcase_add_test(tests, a_game_level_is_opened_relit_and_exported_as_a_copy);
}
