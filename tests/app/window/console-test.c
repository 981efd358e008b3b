/* The console's look and the Console panel in the real window. */
#include "app/console/console-view.h"
#include "app/window/driver.h"
#include "editor/files/image.h"

static void open_chequered_floor(const char *members)
{
    ScRgba texels[32 * 32];
    for (int i = 0; i < 32 * 32; i++)
        texels[i] = (ScRgba){(i + i / 32) % 2 * 255, 0, 0, 255};
    g_autoptr(GBytes) image = g_bytes_new(texels, sizeof texels);
    ScLevel *level = level_from(members);
    for (int i = 0; i < 2; i++) {
        ScMaterial *material = sc_material_new();
        material->texture =
            put(level, SC_RECORD(sc_texture_from_pixels(image, 32 << i, 32 >> i, NULL)));
        put_tile(level, put_square_mesh(level, 4, put(level, SC_RECORD(material))),
                 sc_vec3(4 * i, 0, 0));
    }
    open_window_on(level, "floor.sconce");
}

static bool shows_format(const char *start)
{
    GtkWidget *label = find_widget("after-text");
    return label != NULL && g_str_has_prefix(gtk_label_get_text(GTK_LABEL(label)), start);
}

START_TEST(one_key_switches_the_look_also_in_a_walk)
{
    open_chequered_floor("'profile': {'platform': 'n64'}, 'zones': [{'start': true}]");
    ck_assert_int_eq(sc_console_look(the_workspace()).platform, SC_PLATFORM_NONE);
    press("F4");
    wait_until(sc_console_look(the_workspace()).textures != NULL);
    ck_assert_uint_eq(sc_console_look(the_workspace()).traits, sc_platform_traits(SC_PLATFORM_N64));
    press("F5 F4");
    ck_assert_int_eq(sc_console_look(the_workspace()).platform, SC_PLATFORM_NONE);
    press("Escape");
    ck_assert_uint_eq(undo_steps(), 0);
}
END_TEST

START_TEST(the_panel_chooses_a_platform_and_a_textures_format)
{
    open_chequered_floor("");
    press("F4");
    click("console/platform");
    click("platform/PlayStation");
    ck_assert_int_eq(sc_level_profile(the_level())->platform, SC_PLATFORM_PS1);
    wait_until(shows_format("32 × 32\n4 bits"));
    widget("video-memory");
    click("console/console_depth");
    click("console_depth/8 bits");
    wait_until(shows_format("32 × 32\n8 bits"));
    click("undo");
    wait_until(shows_format("32 × 32\n4 bits"));
    click("fitted-textures");
    click("fitted-textures/Texture 2");
    wait_until(shows_format("64 × 16"));
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, one_key_switches_the_look_also_in_a_walk);
    tcase_add_test(tests, the_panel_chooses_a_platform_and_a_textures_format);
}
