/* The consoles' looks against their formulas, on desktop GL and on GLES. Unless a case says
 * otherwise, the picture looks down on a square of 16 cells, a pixel to a cell. */
#include "support/picture.h"

#include "editor/console/texture-fitter.h"
#include "editor/files/image.h"

#define AT(x, z) ((z)*SIDE + (x))
#define TRAIT(name) SC_TRAIT_BIT(SC_TRAIT_##name)
#define assert_exact(at, ...) assert_pixel_within(0, at, __VA_ARGS__)
#define SPREAD(five_bits) ((five_bits)*8 + (five_bits) / 4)
#define GREY(byte) (byte), (byte), (byte)

static const int ps1_dither[4][4] = {
    {-4, 0, -3, 1}, {2, -2, 3, -1}, {-3, 1, -4, 0}, {3, -1, 2, -2}};
static const int n64_dither[4][4] = {{0, 6, 1, 7}, {4, 2, 5, 3}, {3, 5, 2, 4}, {7, 1, 6, 0}};

static ScLevel *level;
static ScFrame frame;

static void tear_down(void)
{
    g_clear_pointer(&level, sc_level_free);
}

/* `material` has members of its JSON object. */
static void start(int api, const char *material)
{
    g_autofree char *members = g_strdup_printf("'materials': [{%s}]", material);
    start_renderer(api);
    level = level_from(members);
    put_tile(level, put_square_mesh(level, SIDE, 1), glms_vec3_zero());
    frame = (ScFrame){level, view_on_square(SIDE), .background.a = UINT8_MAX};
}

static void set_texture(const ScRgba *texels, int width, int height)
{
    g_autoptr(GBytes) image = g_bytes_new(texels, sizeof *texels * width * height);
    ScMaterial *material = (ScMaterial *)sc_record_copy(&sc_level_material(level, 1)->record);
    material->texture = put(level, SC_RECORD(sc_texture_from_pixels(image, width, height, NULL)));
    put(level, SC_RECORD(material));
}

static void set_light(uint8_t byte)
{
    const ScColor light[] = {{GREY(byte)}, {GREY(byte)}, {GREY(byte)}, {GREY(byte)}};
    ScTile *tile = (ScTile *)sc_record_copy(sc_level_at(level, SC_KIND_TILE, 0));
    sc_bytes_take(&tile->light, g_bytes_new(light, sizeof light));
    put(level, SC_RECORD(tile));
}

static void draw(ScPlatform platform, ScTraits traits)
{
    frame.look.platform = platform;
    frame.look.traits = traits;
    draw_frame(&frame);
}

static uint8_t ps1_byte(uint8_t texel, int light, int at)
{
    const int value = ((texel >> 3) * light >> 4) + ps1_dither[at / SIDE & 3][at % SIDE & 3];
    return SPREAD(CLAMP(value, 0, 255) >> 3);
}

/* Every texel value under every light at every place of the pattern. */
START_TEST(the_playstation_modulates_and_dithers_by_its_formula)
{
    start(_i, "");
    ScRgba texels[SIDE * SIDE];
    for (int at = 0; at < SIDE * SIDE; at++) {
        const int block = at / SIDE / 4 * 4 + at % SIDE / 4;
        texels[at] = (ScRgba){SPREAD(block), SPREAD(block + 16), SPREAD(31 - block), UINT8_MAX};
    }
    set_texture(texels, SIDE, SIDE);
    for (int light = 0; light <= UINT8_MAX; light++) {
        set_light(light);
        draw(SC_PLATFORM_PS1, sc_platform_traits(SC_PLATFORM_PS1));
        int wrong = 0;
        for (int at = 0; at < SIDE * SIDE; at++) {
            const ScColor wanted = {ps1_byte(texels[at].r, light, at),
                                    ps1_byte(texels[at].g, light, at),
                                    ps1_byte(texels[at].b, light, at)};
            wrong += !pixel_is_near(pixels[at], wanted, 0);
        }
        ck_assert_msg(wrong == 0, "%d pixels are wrong under the light %d", wrong, light);
    }
}
END_TEST

START_TEST(colour_traits_work_by_themselves)
{
    start(_i, "");
    set_texture(&(ScRgba){GREY(103), 255}, 1, 1);
    set_light(200);
    draw(SC_PLATFORM_PS1, 0);
    assert_exact(0, GREY(162)); /* 103 × 400 / 255 */
    draw(SC_PLATFORM_PS1, TRAIT(MODULATION));
    assert_exact(0, GREY(150)); /* 12 × 200 / 16 */
    draw(SC_PLATFORM_PS1, TRAIT(COLOR_DEPTH));
    assert_exact(0, GREY(SPREAD(20)));
    draw(SC_PLATFORM_PS1, TRAIT(DITHER));
    assert_exact(AT(0, 0), GREY(158));
    assert_exact(AT(2, 1), GREY(165));
    draw(SC_PLATFORM_N64, TRAIT(MODULATION));
    assert_exact(0, GREY(103));
    set_light(64);
    draw(SC_PLATFORM_N64, TRAIT(MODULATION));
    assert_exact(0, GREY(52));
}
END_TEST

START_TEST(the_nintendo_64_rounds_up_above_its_thresholds)
{
    start(_i, "");
    set_light(255);
    for (int byte = 96; byte < 104; byte++) {
        set_texture(&(ScRgba){byte, 250, 0, 255}, 1, 1);
        draw(SC_PLATFORM_N64, sc_platform_traits(SC_PLATFORM_N64));
        for (int at = 0; at < SIDE * 4; at++)
            assert_exact(at, SPREAD(12 + (byte % 8 > n64_dither[at / SIDE][at % 4])), 255, 0);
    }
}
END_TEST

START_TEST(each_console_has_its_filter)
{
    static const ScRgba texels[] = {
        {0, 0, 0, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}, {GREY(240), 255}};
    start(_i, "");
    set_texture(texels, 2, 2);
    set_light(255);
    /* Pixel n is (n - 3.5) / 8 of the way from the first texel to the second. */
    draw(SC_PLATFORM_N64, TRAIT(MODULATION) | TRAIT(FILTER));
    assert_pixel(AT(7, 7), GREY(0));
    assert_pixel(AT(9, 8), GREY(60)); /* 11/16 + 9/16 - 1 */
    draw(SC_PLATFORM_N64, TRAIT(MODULATION));
    assert_pixel_within(2, AT(7, 7), GREY(46)); /* 7/16 × 7/16 */
    set_light(128);
    draw(SC_PLATFORM_PS1, TRAIT(FILTER));
    assert_pixel(AT(7, 7), GREY(0));
    assert_pixel(AT(8, 8), GREY(241));
}
END_TEST

START_TEST(the_playstation_blends_in_four_ways)
{
    /* Of 31: the surface is (11, 20, 8), and what is behind it (20, 16, 3). */
    static const struct {
        const char *mode;
        int r, g, b;
    } blends[] = {{"average", 15, 18, 5},
                  {"add", 31, 31, 11},
                  {"subtract", 9, 0, 0},
                  {"add_quarter", 22, 21, 5}};
    start(_i, "'alpha_mode': 'blend', 'opacity': 0.7");
    set_texture(&(ScRgba){SPREAD(11), SPREAD(20), SPREAD(8), 255}, 1, 1);
    frame.background = (ScRgba){SPREAD(20), SPREAD(16), SPREAD(3), 255};
    for (size_t i = 0; i < G_N_ELEMENTS(blends); i++) {
        ScMaterial *material = (ScMaterial *)sc_record_copy(&sc_level_material(level, 1)->record);
        material->ps1_blend = i;
        ck_assert_str_eq(sc_record_property(SC_KIND_MATERIAL, "ps1_blend")->choices[i].word,
                         blends[i].mode);
        put(level, SC_RECORD(material));
        draw(SC_PLATFORM_PS1, TRAIT(BLENDING) | TRAIT(MODULATION) | TRAIT(COLOR_DEPTH));
        assert_exact(0, SPREAD(blends[i].r), SPREAD(blends[i].g), SPREAD(blends[i].b));
    }
    draw(SC_PLATFORM_PS1, 0);
    assert_pixel_within(2, 0, 113, 156, 54);
}
END_TEST

START_TEST(playstation_fog_reaches_only_the_vertex_colour)
{
    start(_i, "");
    /* Every corner is beyond the end, and the middle is not. */
    frame.fog = (ScFog){SC_FOG_PIXEL, {200, 64, 0}, sc_vec3(8, 0, 8), 4, 10, 1};
    draw(SC_PLATFORM_PS1, TRAIT(FOG));
    assert_pixel(AT(8, 8), 200, 64, 0);
    set_texture(&(ScRgba){GREY(100), 255}, 1, 1);
    draw(SC_PLATFORM_PS1, TRAIT(FOG));
    assert_pixel(AT(8, 8), 157, 50, 0);
    draw(SC_PLATFORM_N64, TRAIT(FOG));
    assert_pixel(AT(8, 8), 200, 64, 0);
    draw(SC_PLATFORM_PS1, 0);
    assert_pixel(AT(8, 8), GREY(100));
}
END_TEST

START_TEST(affine_textures_are_spread_evenly_over_the_screen)
{
    static const ScRgba texels[] = {{255, 0, 0, 255}, {0, 0, 255, 255}};
    start(_i, "'filter': 'nearest'");
    set_texture(texels, 1, 2);
    frame.view =
        (ScView){sc_vec3(8, 4, 20), {{1, 0, 0}}, {{0, 1, 0}},   {{0, 0, -1}},   .half_height = 1,
                 .near = 0.1F,      .far = 50,   .width = SIDE, .height = SIDE, .scale = 1};
    /* The square runs from row 9.6 to row 16. Its middle is at row 10.7, and halfway is 12.8. */
    draw(SC_PLATFORM_PS1, 0);
    assert_pixel(AT(8, 10), 255, 0, 0);
    assert_pixel(AT(8, 11), 0, 0, 255);
    draw(SC_PLATFORM_PS1, TRAIT(AFFINE));
    assert_pixel(AT(8, 12), 255, 0, 0);
    assert_pixel(AT(8, 13), 0, 0, 255);
}
END_TEST

START_TEST(snapped_vertices_move_by_whole_pixels)
{
    static const ScRgba texels[] = {{0, 0, 0, 255}, {GREY(240), 255}};
    start(_i, "");
    set_texture(texels, 2, 1);
    frame.view.eye.x += 0.4F;
    draw(SC_PLATFORM_PS1, 0);
    assert_pixel_within(2, AT(7, 0), GREY(117)); /* 3.9 / 8 */
    draw(SC_PLATFORM_PS1, TRAIT(SNAPPING));
    /* The west edge lies where the pixel at -1 is sampled, and then the one at -2. */
    assert_pixel_within(1, AT(7, 0), GREY(120));
    frame.view.eye.x += 0.5F;
    draw(SC_PLATFORM_PS1, TRAIT(SNAPPING));
    assert_pixel_within(1, AT(7, 0), GREY(120));
    frame.view.eye.x += 0.2F;
    draw(SC_PLATFORM_PS1, TRAIT(SNAPPING));
    assert_pixel_within(1, AT(7, 0), GREY(150));
}
END_TEST

START_TEST(fitted_textures_take_the_place_of_the_originals)
{
    start(_i, "");
    set_texture(&(ScRgba){100, 3, 252, 255}, 1, 1);
    set_light(255);
    g_autoptr(ScTextureFitter) fitter = sc_texture_fitter_new();
    g_autoptr(ScTextureFit) fit = sc_texture_fitter_fit(fitter, level, SC_PLATFORM_N64, NULL, NULL);
    frame.look.textures = fit->textures;
    draw(SC_PLATFORM_N64, TRAIT(MODULATION) | TRAIT(TEXTURES));
    assert_exact(0, SPREAD(12), 0, 255);
    draw(SC_PLATFORM_N64, TRAIT(MODULATION));
    assert_exact(0, 100, 3, 252);
}
END_TEST

START_TEST(the_nintendo_64_keeps_the_hue_of_light_that_it_cannot_show)
{
    static const ScColor torch[] = {{240, 160, 80}, {240, 160, 80}, {240, 160, 80}, {240, 160, 80}};
    start(_i, "");
    set_texture(&(ScRgba){GREY(SPREAD(20)), 255}, 1, 1);
    ScTile *tile = (ScTile *)sc_record_copy(sc_level_at(level, SC_KIND_TILE, 0));
    sc_bytes_take(&tile->light, g_bytes_new(torch, sizeof torch));
    put(level, SC_RECORD(tile));
    draw(SC_PLATFORM_N64, TRAIT(MODULATION));
    assert_pixel(0, 165, 110, 55);
    /* A fitted texture has room for as much light as makes it white. */
    g_autoptr(ScTextureFitter) fitter = sc_texture_fitter_new();
    g_autoptr(ScTextureFit) fit = sc_texture_fitter_fit(fitter, level, SC_PLATFORM_N64, NULL, NULL);
    frame.look.textures = fit->textures;
    draw(SC_PLATFORM_N64, TRAIT(MODULATION) | TRAIT(TEXTURES));
    assert_pixel(0, 255, 170, 85);
}
END_TEST

START_TEST(the_editors_marks_are_drawn_over_the_look_and_behind_walls)
{
    start(_i, "'color': '#606060'");
    frame.grid = true;
    frame.grid_height = -2;
    frame.view.orthographic = false;
    frame.view.half_height = 0.5F;
    frame.view.near = 1;
    frame.view.eye.x += 0.3F;
    draw(SC_PLATFORM_PS1, TRAIT(COLOR_DEPTH));
    for (int at = 0; at < SIDE * SIDE; at++)
        assert_exact(at, GREY(SPREAD(12)));
    frame.grid_height = 2;
    draw(SC_PLATFORM_PS1, TRAIT(COLOR_DEPTH));
    int marked = 0;
    for (int at = 0; at < SIDE * SIDE; at++)
        marked += pixels[at].r != SPREAD(pixels[at].r / 8);
    ck_assert_int_gt(marked, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    const TTest *const cases[] = {
        the_playstation_modulates_and_dithers_by_its_formula,
        colour_traits_work_by_themselves,
        the_nintendo_64_rounds_up_above_its_thresholds,
        each_console_has_its_filter,
        the_playstation_blends_in_four_ways,
        playstation_fog_reaches_only_the_vertex_colour,
        affine_textures_are_spread_evenly_over_the_screen,
        snapped_vertices_move_by_whole_pixels,
        fitted_textures_take_the_place_of_the_originals,
        the_nintendo_64_keeps_the_hue_of_light_that_it_cannot_show,
        the_editors_marks_are_drawn_over_the_look_and_behind_walls,
    };
    tcase_add_checked_fixture(tests, NULL, tear_down);
    add_picture_tests(tests, cases, G_N_ELEMENTS(cases));
}
