/* Palettes, the choice of formats, and the PlayStation's video memory. From 4 metres a console has
 * 64 pixels to the metre. */
#include "support/support.h"

#include "editor/console/quantize.h"
#include "editor/console/texture-fitter.h"
#include "editor/files/image.h"
#include "model/console/vram.h"
#include "model/geometry/mesh-builder.h"

#define assert_format(texture, want_width, want_height, want_bits)                                 \
    ck_assert_msg((texture)->format.width == (want_width) &&                                       \
                      (texture)->format.height == (want_height) &&                                 \
                      (texture)->format.bits == (want_bits),                                       \
                  "%s is %d x %d, %d bits", #texture, (texture)->format.width,                     \
                  (texture)->format.height, (texture)->format.bits)

/* Random pixels of so many random colours. */
static ScTexture *new_noise(int width, int height, int color_count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(width + color_count);
    g_autofree ScRgba *colors = g_new(ScRgba, color_count);
    for (int i = 0; i < color_count; i++)
        colors[i] = sc_rgba_to_15_bits(
            (ScRgba){g_rand_int(random), g_rand_int(random), g_rand_int(random), 255});
    const size_t count = (size_t)width * height;
    ScRgba *pixels = g_new(ScRgba, count);
    for (size_t i = 0; i < count; i++)
        pixels[i] = colors[g_rand_int_range(random, 0, color_count)];
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, count * sizeof *pixels);
    return sc_texture_from_pixels(bytes, width, height, NULL);
}

/* Once over a square of `side` cells. */
static void put_textured(ScLevel *level, ScTexture *texture, float side, ScAlphaMode mode)
{
    ScMaterial *material = sc_material_new();
    material->texture = put(level, SC_RECORD(texture));
    material->alpha_mode = mode;
    put_tile(level, put_square_mesh(level, side, put(level, SC_RECORD(material))),
             glms_vec3_zero());
}

static ScTextureFit *fit_for(const ScLevel *level, ScPlatform platform)
{
    g_autoptr(ScTextureFitter) fitter = sc_texture_fitter_new();
    return sc_texture_fitter_fit(fitter, level, platform, NULL, NULL);
}

static const ScFittedTexture *fitted(const ScTextureFit *fit, guint index)
{
    ck_assert_uint_lt(index, fit->textures->len);
    return fit->textures->pdata[index];
}

START_TEST(a_palette_finds_the_clusters_and_spaces_a_ramp_evenly)
{
    ScRgba pixels[256];
    uint8_t indices[256];
    /* 16 groups on a grid, each of 16 colours that lie within 9 of its middle. */
    for (int i = 0; i < 256; i++)
        pixels[i] =
            (ScRgba){24 + i / 64 * 64 + i % 4 * 6, 24 + i / 16 % 4 * 64 + i / 4 % 4 * 6, 0, 255};
    ScImagePalette palette = sc_quantize(pixels, NULL, 256, 16, indices);
    for (int i = 0; i < 256; i++) {
        ck_assert_int_le(abs(palette.colors[indices[i]].r - (33 + i / 64 * 64)), 4);
        ck_assert_int_le(abs(palette.colors[indices[i]].g - (33 + i / 16 % 4 * 64)), 4);
    }
    /* 16 even steps leave 16² / 12, and a 15-bit colour lies 4 from the middle of each. */
    for (int i = 0; i < 256; i++)
        pixels[i] = (ScRgba){i, i, i, 255};
    palette = sc_quantize(pixels, NULL, 256, 16, indices);
    float error = 0;
    for (int i = 0; i < 256; i++)
        error += sc_rgba_error(pixels[i], palette.colors[indices[i]]) / 256;
    ck_assert_float_lt(error, 16 * 16 / 12.0F + 4 * 4);
}
END_TEST

START_TEST(size_follows_how_large_it_is_seen_and_depth_its_colours)
{
    g_autoptr(ScLevel) level = level_from("");
    put_textured(level, new_noise(64, 64, 2), 0.5F, SC_ALPHA_OPAQUE);
    put_textured(level, new_noise(128, 128, 16), 2, SC_ALPHA_OPAQUE);
    put_textured(level, new_noise(64, 32, 200), 20, SC_ALPHA_OPAQUE);
    put_textured(level, new_noise(300, 300, 1), 20, SC_ALPHA_OPAQUE);
    put(level, SC_RECORD(new_noise(8, 8, 2)));
    g_autoptr(ScTextureFit) fit = fit_for(level, SC_PLATFORM_PS1);
    ck_assert_uint_eq(fit->textures->len, 4);
    assert_format(fitted(fit, 0), 32, 32, 4);
    assert_format(fitted(fit, 1), 128, 128, 4);
    assert_format(fitted(fit, 2), 64, 32, 8);
    assert_format(fitted(fit, 3), 8, 8, 4);
    ck_assert(g_bytes_equal(fitted(fit, 1)->image->pixels, sc_level_texture(level, 2)->pixels));
    ck_assert(g_bytes_equal(fitted(fit, 2)->image->pixels, sc_level_texture(level, 3)->pixels));
    ck_assert_uint_eq(fit->bytes, 512 + 8192 + 2048 + 32 + 3 * 32 + 512);
    ck_assert_uint_eq(fit->limit, 741376);
    ck_assert(fit->fits);

    g_autoptr(ScTextureFit) n64 = fit_for(level, SC_PLATFORM_N64);
    assert_format(fitted(n64, 1), 64, 64, 4);
    assert_format(fitted(n64, 2), 64, 32, 8);
    ck_assert_ptr_null(n64->vram);
}
END_TEST

/* A right triangle with legs of `side` cells, all of which shows one place in the texture. */
static void put_swatch(ScLevel *level, float side, vec2s uv)
{
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (int i = 0; i < 3; i++)
        sc_mesh_builder_add_vertex(builder,
                                   (ScVertex){sc_vec3(i == 2 ? side : 0, 0, i == 1 ? side : 0),
                                              sc_vec3(0, 1, 0), uv, SC_NEUTRAL_RGBA});
    sc_mesh_builder_add_triangle(builder, 1, 0, 1, 2);
    put_tile(level, put(level, SC_RECORD(sc_mesh_builder_build(builder))), glms_vec3_zero());
}

static ScRgba texel_at(const ScTexture *image, int x, int y, int of)
{
    const ScRgba *pixels = g_bytes_get_data(image->pixels, NULL);
    return pixels[y * image->height / of * image->width + x * image->width / of];
}

START_TEST(a_texel_that_covers_much_keeps_its_colour)
{
    /* Each is texel 10, 100 of 128 in its wrap mode, or for clamping 0, 127. */
    static const vec2s places[] = {[SC_WRAP_REPEAT] = {{-117.5F, 228.5F}},
                                   [SC_WRAP_CLAMP] = {{-50, 300}},
                                   [SC_WRAP_MIRROR] = {{-10.5F, 155.5F}}};
    const int x = _i == SC_WRAP_CLAMP ? 0 : 10;
    const int y = _i == SC_WRAP_CLAMP ? 127 : 100;
    g_autoptr(ScLevel) level = level_from("");
    ScTexture *texture = new_noise(128, 128, 5000);
    texture->console_depth = SC_CONSOLE_DEPTH_4;
    texture->console_size = SC_CONSOLE_SIZE_128;
    put_textured(level, texture, 2, SC_ALPHA_OPAQUE);
    ScMaterial *material = (ScMaterial *)sc_record_copy(&sc_level_material(level, 1)->record);
    material->wrap_u = material->wrap_v = _i;
    put(level, SC_RECORD(material));
    /* The fitter has seen the texture in even use before. */
    g_autoptr(ScTextureFitter) fitter = sc_texture_fitter_new();
    sc_texture_fit_free(sc_texture_fitter_fit(fitter, level, SC_PLATFORM_N64, NULL, NULL));
    put_swatch(level, 30, glms_vec2_divs(places[_i], 128));
    g_autoptr(ScTextureFit) fit = sc_texture_fitter_fit(fitter, level, SC_PLATFORM_N64, NULL, NULL);
    assert_format(fitted(fit, 0), 64, 64, 4);
    /* Within one step of 5 bits. */
    ck_assert_float_lt(
        sc_rgba_error(texel_at(fitted(fit, 0)->image, x, y, 128), texel_at(texture, x, y, 128)),
        9 * 9);
}
END_TEST

START_TEST(a_swatch_stays_clear_of_its_neighbours_under_a_filter)
{
    /* 8 x 8 swatches of 8 x 8 texels. The place is 2.5 texels inside one, which a filter keeps to
     * from a quarter of the size upwards. At the smallest size it would mix in a fifth of the next.
     */
    static ScRgba texels[64 * 64];
    for (int i = 0; i < 64 * 64; i++)
        texels[i] = (ScRgba){i / 8 % 2 * 255, i / 512 % 2 * 255, 0, 255};
    g_autoptr(ScLevel) level = level_from("");
    g_autoptr(GBytes) image = g_bytes_new_static(texels, sizeof texels);
    put_textured(level, sc_texture_from_pixels(image, 64, 64, NULL), 0.01F, SC_ALPHA_OPAQUE);
    put_swatch(level, 30, (vec2s){{18.5F / 64, 18.5F / 64}});
    g_autoptr(ScTextureFit) fit = fit_for(level, SC_PLATFORM_N64);
    ck_assert_int_ge(MIN(fitted(fit, 0)->format.width, fitted(fit, 0)->format.height), 16);
}
END_TEST

START_TEST(a_choice_by_hand_holds_as_far_as_the_console_allows)
{
    g_autoptr(ScLevel) level = level_from("'profile': {'platform': 'ps1', 'texture_limit': 1}");
    ScTexture *texture = new_noise(256, 128, 2);
    texture->console_size = SC_CONSOLE_SIZE_128;
    texture->console_depth = SC_CONSOLE_DEPTH_32;
    put_textured(level, texture, 0.1F, SC_ALPHA_OPAQUE);
    g_autoptr(ScTextureFit) fit = fit_for(level, SC_PLATFORM_PS1);
    assert_format(fitted(fit, 0), 128, 64, 16);
    ck_assert(!fit->fits);
    g_autoptr(ScTextureFit) n64 = fit_for(level, SC_PLATFORM_N64);
    assert_format(fitted(n64, 0), 32, 32, 32);
    ck_assert(n64->fits);
    ck_assert_int_eq(sc_level_texture(level, 1)->width, 256);
}
END_TEST

START_TEST(a_tight_limit_takes_from_what_covers_least)
{
    g_autoptr(ScLevel) level = level_from("'profile': {'platform': 'ps1', 'texture_limit': 3}");
    put_textured(level, new_noise(64, 64, 16), 1, SC_ALPHA_OPAQUE);
    put_textured(level, new_noise(64, 64, 16), 30, SC_ALPHA_OPAQUE);
    g_autoptr(ScTextureFit) fit = fit_for(level, SC_PLATFORM_PS1);
    ck_assert(fit->fits && fit->bytes <= 3072);
    assert_format(fitted(fit, 1), 64, 64, 4);
}
END_TEST

START_TEST(a_fitter_redoes_only_what_changed_and_can_be_cancelled)
{
    g_autoptr(ScLevel) level = level_from("");
    put_textured(level, new_noise(16, 16, 4), 1, SC_ALPHA_OPAQUE);
    put_textured(level, new_noise(16, 16, 5), 1, SC_ALPHA_OPAQUE);
    g_autoptr(ScTextureFitter) fitter = sc_texture_fitter_new();
    g_autoptr(ScTextureFit) before =
        sc_texture_fitter_fit(fitter, level, SC_PLATFORM_PS1, NULL, NULL);
    ScTexture *repainted = new_noise(32, 32, 5);
    repainted->record.id = 2;
    put(level, SC_RECORD(repainted));
    ck_assert_ptr_null(sc_fitted_texture_find(before->textures, sc_level_texture(level, 2)));
    g_autoptr(ScTextureFit) after =
        sc_texture_fitter_fit(fitter, level, SC_PLATFORM_PS1, NULL, NULL);
    ck_assert_ptr_eq(fitted(after, 0), fitted(before, 0));
    assert_format(fitted(after, 1), 32, 32, 4);
    g_autoptr(ScProgress) progress = sc_progress_new();
    sc_progress_cancel(progress);
    ck_assert_ptr_null(sc_texture_fitter_fit(fitter, level, SC_PLATFORM_N64, progress, NULL));
}
END_TEST

/* As the console does: through the page, the byte coordinates and the palette. */
static uint16_t read_texel(const ScTextureFit *fit, const uint16_t *words, guint texture, int frame,
                           int u, int v)
{
    const ScVramBlock *palette = NULL;
    const ScVramBlock *block = (const ScVramBlock *)fit->vram->data;
    for (; block->texture != texture || block->frame != frame; block++)
        palette = block->texture == texture && block->frame == SC_VRAM_PALETTE ? block : palette;
    const int bits = fitted(fit, texture)->format.bits;
    const uint8_t page_u = block->x % 64 * 16 / bits + u;
    const uint8_t page_v = block->y % 256 + v;
    const uint16_t word =
        words[(block->y / 256 * 256 + page_v) * 1024 + block->x / 64 * 64 + page_u * bits / 16];
    return palette == NULL
               ? word
               : words[palette->y * 1024 + palette->x + (word >> page_u * bits % 16) % (1 << bits)];
}

START_TEST(the_video_memory_reads_back_as_the_textures)
{
    g_autoptr(ScLevel) level = level_from("");
    for (ScConsoleDepth depth = SC_CONSOLE_DEPTH_4; depth <= SC_CONSOLE_DEPTH_16; depth++) {
        for (int width = 8; width <= 256; width *= 2) {
            ScTexture *texture = new_noise(width, 16, 12);
            texture->console_size = SC_CONSOLE_SIZE_256;
            texture->console_depth = depth;
            put_textured(level, texture, 4, SC_ALPHA_OPAQUE);
        }
    }
    g_autoptr(ScTextureFit) fit = fit_for(level, SC_PLATFORM_PS1);
    g_autoptr(GBytes) memory = sc_vram_words(fit);
    int wrong = 0;
    for (guint i = 0; i < fit->textures->len; i++) {
        const ScTexture *original = sc_level_texture(level, fitted(fit, i)->id);
        const ScRgba *pixels = g_bytes_get_data(original->pixels, NULL);
        for (int at = 0; at < original->width * original->height; at++)
            wrong += read_texel(fit, g_bytes_get_data(memory, NULL), i, 0, at % original->width,
                                at / original->width) !=
                     pixels[at].r / 8 + pixels[at].g / 8 * 32 + pixels[at].b / 8 * 1024;
    }
    ck_assert_uint_eq(fit->textures->len, 18);
    ck_assert_int_eq(wrong, 0);
}
END_TEST

START_TEST(holes_black_and_blended_texels_have_their_own_words)
{
    static const ScRgba texels[] = {
        {9, 9, 9, 0}, {0, 0, 0, 255}, {255, 0, 0, 140}, {0, 255, 0, 255}};
    static const uint16_t wanted[][4] = {[SC_ALPHA_OPAQUE] = {0x0421, 0x8000, 0x001F, 0x03E0},
                                         [SC_ALPHA_CUTOUT] = {0, 0x8000, 0x001F, 0x03E0},
                                         [SC_ALPHA_BLEND] = {0, 0x0400, 0x801F, 0x03E0}};
    g_autoptr(ScLevel) level = level_from("");
    g_autoptr(GBytes) image = g_bytes_new_static(texels, sizeof texels);
    put_textured(level, sc_texture_from_pixels(image, 4, 1, NULL), 1, _i);
    g_autoptr(ScTextureFit) fit = fit_for(level, SC_PLATFORM_PS1);
    g_autoptr(GBytes) memory = sc_vram_words(fit);
    for (int i = 0; i < 4; i++)
        ck_assert_uint_eq(read_texel(fit, g_bytes_get_data(memory, NULL), 0, 0, 2 * i, 0),
                          wanted[_i][i]);
}
END_TEST

START_TEST(each_frame_of_a_flip_book_is_a_texture_with_one_palette)
{
    static const ScRgba texels[] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}};
    g_autoptr(ScLevel) level = level_from("");
    g_autoptr(GBytes) image = g_bytes_new_static(texels, sizeof texels);
    put_textured(level, new_noise(8, 8, 2), 1, SC_ALPHA_OPAQUE);
    ScMaterial *material = (ScMaterial *)sc_record_copy(&sc_level_material(level, 1)->record);
    material->flip_book = put(level, SC_RECORD(sc_texture_from_pixels(image, 1, 3, NULL)));
    put(level, SC_RECORD(material));
    g_autoptr(ScTextureFit) fit = fit_for(level, SC_PLATFORM_PS1);
    g_autoptr(GBytes) memory = sc_vram_words(fit);
    ck_assert_uint_eq(fit->bytes, 3 * 32 + 32);
    for (int frame = 0; frame < 3; frame++)
        ck_assert_uint_eq(read_texel(fit, g_bytes_get_data(memory, NULL), 0, frame, 7, 7),
                          31U << 5 * frame);
}
END_TEST

static bool is_well_placed(const ScVramBlock *block, int bits, uint8_t *taken)
{
    bool good = block->x + block->width <= 1024 && block->y + block->height <= 512 &&
                (block->x >= 320 || block->y >= 480);
    if (block->frame == SC_VRAM_PALETTE)
        good = good && block->x % 16 == 0;
    else
        good = good && block->x % 64 % block->width == 0 && block->y % block->height == 0 &&
               (block->x % 64 + block->width) * 16 / bits <= 256;
    for (int i = 0; good && i < block->width * block->height; i++)
        good = taken[(block->y + i / block->width) * 1024 + block->x + i % block->width]++ == 0;
    return good;
}

START_TEST(packing_keeps_the_consoles_rules_up_to_nine_tenths_full)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(GArray) formats = g_array_new(FALSE, FALSE, sizeof(ScTextureFormat));
    for (size_t bytes = 0; bytes < 741376 * 9 / 10;) {
        const ScTextureFormat format = {8 << g_rand_int_range(random, 0, 5),
                                        8 << g_rand_int_range(random, 0, 5), 1,
                                        4 << g_rand_int_range(random, 0, 3)};
        g_array_append_val(formats, format);
        bytes += sc_texture_format_bytes(format);
    }
    g_autoptr(GArray) blocks = sc_vram_pack((ScTextureFormat *)formats->data, formats->len);
    ck_assert_ptr_nonnull(blocks);
    g_autofree uint8_t *taken = g_malloc0_n(1024, 512);
    for (guint i = 0; i < blocks->len; i++) {
        const ScVramBlock *block = &g_array_index(blocks, ScVramBlock, i);
        ck_assert(is_well_placed(
            block, g_array_index(formats, ScTextureFormat, block->texture).bits, taken));
    }
    /* 704 words beside the frames hold two of these in each of two rows. */
    g_autoptr(GArray) four = sc_vram_pack(&(ScTextureFormat){256, 256, 4, 16}, 1);
    ck_assert_ptr_nonnull(four);
    ck_assert_ptr_null(sc_vram_pack(&(ScTextureFormat){256, 256, 5, 16}, 1));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_palette_finds_the_clusters_and_spaces_a_ramp_evenly);
    tcase_add_test(tests, size_follows_how_large_it_is_seen_and_depth_its_colours);
    tcase_add_loop_test(tests, a_texel_that_covers_much_keeps_its_colour, 0, 3);
    tcase_add_test(tests, a_swatch_stays_clear_of_its_neighbours_under_a_filter);
    tcase_add_test(tests, a_choice_by_hand_holds_as_far_as_the_console_allows);
    tcase_add_test(tests, a_tight_limit_takes_from_what_covers_least);
    tcase_add_test(tests, a_fitter_redoes_only_what_changed_and_can_be_cancelled);
    tcase_add_test(tests, the_video_memory_reads_back_as_the_textures);
    tcase_add_loop_test(tests, holes_black_and_blended_texels_have_their_own_words, 0, 3);
    tcase_add_test(tests, each_frame_of_a_flip_book_is_a_texture_with_one_palette);
    tcase_add_loop_test(tests, packing_keeps_the_consoles_rules_up_to_nine_tenths_full, 0, 4);
}
