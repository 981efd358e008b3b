/* What the window asks when it imports a scene. */
#include "app/window/driver.h"
#include "editor/exchange/scenes.h"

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

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, outside_files_are_allowed_and_a_colour_layer_is_chosen);
}
