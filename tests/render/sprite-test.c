/* Sprites, markers and the flash, on desktop GL and on GLES.
 *
 * The picture is one cell wide, and the first sprite fills it with a texel in each quarter. */
#include "support/picture.h"

#include "editor/files/image.h"
#include "model/game/flash.h"

#define BACKGROUND 10, 20, 30
#define MANY 5000

enum {
    TOP_LEFT = 4 * SIDE + 4,
    TOP_RIGHT = 4 * SIDE + 12,
    HOLE = 12 * SIDE + 4,
    MIDDLE = 7 * SIDE + 8,
};

static const ScKey first_object = {SC_KIND_OBJECT, 1};
static ScLevel *level;
static ScFrame frame;

static ScId put_image(ScRgba top_left)
{
    const ScRgba texels[] = {top_left, {0, 200, 0, 255}, {9, 9, 9, 0}, {0, 0, 200, 255}};
    g_autoptr(GBytes) image = g_bytes_new(texels, sizeof texels);
    return put(level, SC_RECORD(sc_texture_from_pixels(image, 2, 2, NULL)));
}

static void put_sprite(ScId image, vec3s position)
{
    ScObject *object = sc_object_new();
    object->sprite = image;
    object->placed.transform.position = position;
    put(level, SC_RECORD(object));
}

static void set_flash_color(ScColor color)
{
    ScPalette *palette = (ScPalette *)sc_record_copy(&sc_level_palette(level)->record);
    palette->colors[7] = color;
    put(level, SC_RECORD(palette));
}

static void start(int api)
{
    start_renderer(api);
    level = sc_level_new_bare();
    frame = (ScFrame){level, view_on_square(1), .background = {BACKGROUND, 255}};
    put_sprite(put_image((ScRgba){200, 100, 50, 255}), sc_vec3(0.5F, 0, 1));
}

static void tear_down(void)
{
    g_clear_pointer(&level, sc_level_free);
}

static void select_only(const ScKey *key)
{
    frame.selected = key;
    frame.selected_count = 1;
}

START_TEST(a_flash_keeps_the_outline_in_the_live_palette_colour)
{
    start(_i);
    draw_frame(&frame);
    assert_pixel(TOP_LEFT, 200, 100, 50);
    assert_pixel(TOP_RIGHT, 0, 200, 0);
    assert_pixel(HOLE, BACKGROUND);
    ScRgba usual[SIDE * SIDE];
    memcpy(usual, pixels, sizeof usual);

    select_only(&first_object);
    frame.flash = true;
    set_flash_color((ScColor){250, 0, 250});
    draw_frame(&frame);
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (pixel_is_near(usual[i], (ScColor){BACKGROUND}, 0))
            assert_pixel(i, BACKGROUND);
        else
            assert_pixel(i, 250, 0, 250);
    }
    set_flash_color((ScColor){0, 130, 130});
    ck_assert_uint_eq(draw_frame(&frame).texture_bytes, 0);
    assert_pixel(TOP_LEFT, 0, 130, 130);
}
END_TEST

START_TEST(the_atlas_is_no_larger_than_the_driver_takes)
{
    start(_i);
    limit_driver(SIDE);
    draw_frame(&frame);
    assert_pixel(TOP_LEFT, 200, 100, 50);
    assert_pixel(HOLE, BACKGROUND);
}
END_TEST

START_TEST(a_hit_flash_is_gone_on_the_next_frame)
{
    start(_i);
    select_only(&first_object);
    draw_frame(&frame);
    g_autoptr(GBytes) usual = g_bytes_new(pixels, sizeof pixels);
    frame.flash = sc_flash_shows(SC_FLASH_HIT);
    draw_frame(&frame);
    assert_pixel(TOP_LEFT, 255, 255, 255);
    ck_assert_uint_eq(sc_flash_next(SC_FLASH_HIT), SC_FLASH_NONE);
    frame.flash = sc_flash_shows(sc_flash_next(SC_FLASH_HIT));
    draw_frame(&frame);
    ck_assert_mem_eq(pixels, g_bytes_get_data(usual, NULL), sizeof pixels);
}
END_TEST

START_TEST(only_the_selection_flashes_and_a_tile_can)
{
    start(_i);
    const ScKey tile = {SC_KIND_TILE,
                        put_tile(level, put_square_mesh(level, 1, SC_NO_ID), sc_vec3(0, -1, 0))};
    select_only(&tile);
    frame.flash = true;
    set_flash_color((ScColor){250, 0, 250});
    draw_frame(&frame);
    assert_pixel(HOLE, 250, 0, 250);
    assert_pixel(TOP_LEFT, 200, 100, 50);
}
END_TEST

START_TEST(a_marker_flashes_through_walls)
{
    start(_i);
    ScLight *light = sc_light_new();
    light->position = sc_vec3(0.5F, -3, 0.5F);
    const ScKey key = {SC_KIND_LIGHT, put(level, SC_RECORD(light))};
    select_only(&key);
    draw_frame(&frame);
    assert_pixel(MIDDLE, 0, 200, 0);
    frame.flash = true;
    draw_frame(&frame);
    assert_pixel(MIDDLE, 255, 255, 255);
}
END_TEST

START_TEST(thousands_of_sprites_and_the_markers_take_one_draw_call)
{
    start(_i);
    const ScId images[] = {1, put_image((ScRgba){1, 2, 3, 255}),
                           put_image((ScRgba){90, 0, 90, 255})};
    for (int i = 2; i < MANY; i++)
        put_sprite(images[i % 2], sc_vec3(i, 0, 1));
    put_sprite(images[2], sc_vec3(0.5F, 1, 1));
    ScLight *light = sc_light_new();
    light->position = sc_vec3(0.5F, 2, 0.5F);
    light->color = (ScColor){51, 0, 17};
    put(level, SC_RECORD(light));
    ck_assert_uint_eq(draw_frame(&frame).draw_calls, 1);
    assert_pixel(TOP_LEFT, 90, 0, 90);
    assert_pixel(MIDDLE, 0, 200, 0);

    frame.markers = true;
    select_only(&first_object);
    frame.flash = true;
    ck_assert_uint_eq(draw_frame(&frame).draw_calls, 1);
    assert_pixel(MIDDLE, 255, 0, 85);
}
END_TEST

START_TEST(a_sprite_is_lit_and_then_fogged)
{
    start(_i);
    g_autoptr(ScZone) zone = sc_zone_new();
    zone->ambient = (ScColor){51, 102, 204};
    frame.zone = zone;
    frame.light_objects = true;
    draw_frame(&frame);
    assert_pixel(TOP_LEFT, 40, 40, 40);
    frame.fog = (ScFog){SC_FOG_PIXEL, {240, 0, 140}, sc_vec3(0.25F, 8, 0.25F), 4, 12, 1};
    draw_frame(&frame);
    assert_pixel(TOP_LEFT, 140, 20, 90);
    frame.fog.end = 7;
    draw_frame(&frame);
    assert_pixel(TOP_LEFT, BACKGROUND);
}
END_TEST

void add_tests(TCase *tests)
{
    const TTest *const cases[] = {
        a_flash_keeps_the_outline_in_the_live_palette_colour,
        the_atlas_is_no_larger_than_the_driver_takes,
        a_hit_flash_is_gone_on_the_next_frame,
        only_the_selection_flashes_and_a_tile_can,
        a_marker_flashes_through_walls,
        thousands_of_sprites_and_the_markers_take_one_draw_call,
        a_sprite_is_lit_and_then_fogged,
    };
    tcase_add_checked_fixture(tests, NULL, tear_down);
    add_picture_tests(tests, cases, G_N_ELEMENTS(cases));
}
