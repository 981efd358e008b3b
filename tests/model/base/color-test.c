/* Colours, and the layers that make a vertex's final colour. */
#include "support/support.h"

START_TEST(reads_and_writes_hex)
{
    static const char *const wrong[] = {"", "#", "ff9040", "#f94", "#ff90400", "#ff904g", "red"};
    ScColor color;
    ck_assert(sc_color_parse("#Ff9004", &color));
    assert_rgb(color, 255, 144, 4);
    char text[SC_COLOR_TEXT_SIZE];
    sc_color_format(color, text);
    ck_assert_str_eq(text, "#ff9004");
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        ck_assert_msg(!sc_color_parse(wrong[i], &color), "%s", wrong[i]);
}
END_TEST

START_TEST(bytes_mean_what_the_rules_say_and_come_back)
{
    assert_vec3(sc_color_unit((ScColor){0, 51, 255}), 0, 0.2F, 1);
    assert_vec3(sc_color_doubled((ScColor){0, 51, 255}), 0, 0.4F, 2);
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        const ScColor color = {byte, byte, byte};
        ck_assert(sc_color_equal(sc_color_from_unit(sc_color_unit(color)), color));
        ck_assert(sc_color_equal(sc_color_from_doubled(sc_color_doubled(color)), color));
        ck_assert_int_eq(sc_byte_round(255 * sc_linear_to_srgb(sc_srgb_to_linear(byte / 255.0F))),
                         byte);
    }
    const ScColor held = sc_color_from_doubled(sc_vec3(-1, NAN, INFINITY));
    assert_rgb(held, 0, 0, 255);
    ck_assert_float_eq_tol(sc_srgb_to_linear(0.5F), 0.214041F, 1e-5F);
    ck_assert_float_eq_tol(sc_srgb_to_linear(0.02F), 0.001548F, 1e-6F);
}
END_TEST

static ScMesh *square_with(const ScRgba own[4])
{
    g_autoptr(ScLevel) level = sc_level_new_bare();
    const ScId id = put_square_mesh(level, 1, SC_NO_ID);
    ScMesh *mesh = (ScMesh *)sc_record_copy(&sc_level_mesh(level, id)->record);
    if (own != NULL)
        sc_bytes_take(&mesh->colors, g_bytes_new(own, 4 * sizeof(ScRgba)));
    ck_assert(sc_record_finish(&mesh->record, NULL));
    return mesh;
}

START_TEST(missing_layers_are_neutral)
{
    g_autoptr(ScMesh) mesh = square_with(NULL);
    g_autoptr(ScTile) tile = sc_tile_new();
    ScRgba colors[4];
    sc_tile_final_colors(tile, mesh, 3, colors);
    assert_rgb(colors[3], 128, 128, 128);
    ck_assert_int_eq(colors[3].a, 255);
}
END_TEST

START_TEST(the_final_colour_is_own_times_light_times_gain_under_paint)
{
    static const ScRgba own[] = {
        {64, 100, 255, 9}, {128, 128, 128, 255}, {128, 128, 128, 255}, {255, 128, 0, 255}};
    static const ScColor light[] = {{64, 200, 255}, {100, 101, 0}, {1, 2, 3}, {192, 100, 255}};
    static const float gain[] = {1, 1.5F, 4, 1};
    static const ScRgba paint[] = {{9, 9, 9, 0}, {0}, {10, 20, 30, 255}, {0, 200, 255, 102}};
    g_autoptr(ScMesh) mesh = square_with(own);
    g_autoptr(ScTile) tile = sc_tile_new();
    tile->light = g_bytes_new(light, sizeof light);
    tile->paint_gain = g_bytes_new(gain, sizeof gain);
    tile->paint_color = g_bytes_new(paint, sizeof paint);
    ScRgba colors[4];
    sc_tile_final_colors(tile, mesh, 0, colors);
    assert_rgb(colors[0], 32, 156, 255);
    ck_assert_int_eq(colors[0].a, 9);
    assert_rgb(colors[1], 150, 152, 0);
    assert_rgb(colors[2], 10, 20, 30);
    /* Coverage 0.4 over 382.5, which is held to 255 only after the mix: 229.5. */
    assert_rgb(colors[3], 230, 140, 102);
}
END_TEST

START_TEST(light_frames_cycle)
{
    static const ScColor first[4] = {{10}};
    static const ScColor further[8] = {{20}, [4] = {30}};
    g_autoptr(ScMesh) mesh = square_with(NULL);
    g_autoptr(ScTile) tile = sc_tile_new();
    tile->light = g_bytes_new(first, sizeof first);
    tile->light_frames = g_bytes_new(further, sizeof further);
    for (guint frame = 0; frame < 7; frame++) {
        ScRgba colors[4];
        sc_tile_final_colors(tile, mesh, frame, colors);
        ck_assert_int_eq(colors[0].r, 10 + 10 * (frame % 3));
    }
}
END_TEST

START_TEST(a_brush_takes_the_mean_of_light_for_other_vertices)
{
    g_autoptr(ScLevel) level = level_from("'version': 1, "
                                          "'brushes': [{'light': 'ChQeMjxG', 'paint_gain': 'AAAA', "
                                          "'paint_color': '////', 'light_frames': 'AAAA'}]");
    const ScBrush *brush = sc_brush_cast(sc_level_at(level, SC_KIND_BRUSH, 0));
    ScRgba colors[24];
    ck_assert_uint_eq(brush->mesh->data.vertex_count, G_N_ELEMENTS(colors));
    sc_tile_final_colors(&brush->tile, brush->mesh, 1, colors);
    /* Of (10, 20, 30) and (50, 60, 70). The paint layers have no whole entry. */
    assert_rgb(colors[23], 30, 40, 50);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, reads_and_writes_hex);
    tcase_add_test(tests, bytes_mean_what_the_rules_say_and_come_back);
    tcase_add_test(tests, missing_layers_are_neutral);
    tcase_add_test(tests, the_final_colour_is_own_times_light_times_gain_under_paint);
    tcase_add_test(tests, light_frames_cycle);
    tcase_add_test(tests, a_brush_takes_the_mean_of_light_for_other_vertices);
}
