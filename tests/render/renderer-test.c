/* Every case runs twice: on desktop GL and on GLES.
 *
 * The picture looks straight down on the square from (0, 0, 0) to (2, 0, 2), north up. A tile
 * there has a texel in each quarter, and its vertex colour (51, 102, 204) means (0.4, 0.8, 1.6). */
#include "support/picture.h"

#include "editor/files/image.h"

#define BACKGROUND 10, 20, 30

enum {
    NORTH_WEST = 4 * SIDE + 4,
    NORTH_EAST = 4 * SIDE + 12,
    SOUTH_WEST = 12 * SIDE + 4,
    SOUTH_EAST = 12 * SIDE + 12,
};

static const ScRgba texels[] = {
    {200, 100, 50, 255}, {255, 255, 255, 255}, {100, 200, 100, 0}, {250, 250, 100, 153}};
static const ScKey first_tile = {SC_KIND_TILE, 1};
static const ScKey first_material = {SC_KIND_MATERIAL, 1};

static ScLevel *level;
static ScFrame frame;

/* A copy to change and then put(). */
#define COPY(Type, key) ((Type *)sc_record_copy(sc_level_find(level, (key))))

static void light_tile(ScKey key, ScColor color)
{
    const ScColor light[] = {color, color, color, color};
    ScTile *tile = COPY(ScTile, key);
    sc_bytes_take(&tile->light, g_bytes_new(light, sizeof light));
    put(level, SC_RECORD(tile));
}

static void start(int api)
{
    start_renderer(api);
    level = sc_level_new_bare();
    g_autoptr(GBytes) image = g_bytes_new(texels, sizeof texels);
    ScMaterial *material = sc_material_new();
    material->texture = put(level, SC_RECORD(sc_texture_from_pixels(image, 2, 2, NULL)));
    material->filter = SC_FILTER_NEAREST;
    put_tile(level, put_square_mesh(level, 2, put(level, SC_RECORD(material))), glms_vec3_zero());
    light_tile(first_tile, (ScColor){51, 102, 204});
    frame = (ScFrame){level, view_on_square(2), .background = {BACKGROUND, 255}};
}

static void tear_down(void)
{
    g_clear_pointer(&level, sc_level_free);
}

static ScFrameStats draw(void)
{
    return draw_frame(&frame);
}

static void set_alpha_mode(ScAlphaMode mode)
{
    ScMaterial *material = COPY(ScMaterial, first_material);
    material->alpha_mode = mode;
    put(level, SC_RECORD(material));
}

static void place_tile(vec3s position, vec3s rotation, vec3s scale)
{
    ScPlaced *placed = COPY(ScPlaced, first_tile);
    placed->transform = (ScTransform){position, rotation, scale};
    put(level, SC_RECORD(placed));
}

START_TEST(a_pixel_is_texture_times_material_times_doubled_vertex_colour)
{
    start(_i);
    draw();
    assert_pixel(NORTH_WEST, 80, 80, 80);
    assert_pixel(NORTH_EAST, 102, 204, 255);
    assert_pixel(SOUTH_WEST, 40, 160, 160);

    ScMaterial *material = COPY(ScMaterial, first_material);
    material->color = (ScColor){255, 51, 102};
    put(level, SC_RECORD(material));
    draw();
    assert_pixel(NORTH_WEST, 80, 16, 32);
    assert_pixel(NORTH_EAST, 102, 41, 163);
}
END_TEST

START_TEST(a_texture_and_a_picture_that_are_too_large_for_the_driver_are_scaled)
{
    start(_i);
    limit_driver(SIDE / 2);
    /* Red is 100 and 200 by turns in the north; the south is white. */
    ScRgba large[32][32];
    for (int i = 0; i < 32 * 32; i++)
        large[i / 32][i % 32] = i / 32 < 16 ? (ScRgba){100 + i % 2 * 100, 0, 0, 255} : texels[1];
    g_autoptr(GBytes) image = g_bytes_new(large, sizeof large);
    ScMaterial *material = COPY(ScMaterial, first_material);
    material->texture = put(level, SC_RECORD(sc_texture_from_pixels(image, 32, 32, NULL)));
    put(level, SC_RECORD(material));
    draw();
    assert_pixel(NORTH_WEST, 60, 0, 0);
    assert_pixel(SOUTH_EAST, 102, 204, 255);
}
END_TEST

START_TEST(a_cut_out_keeps_its_holes_in_both_shadings)
{
    start(_i);
    set_alpha_mode(SC_ALPHA_CUTOUT);
    draw();
    assert_pixel(SOUTH_WEST, BACKGROUND);
    assert_pixel(SOUTH_EAST, 100, 200, 160);
    frame.shading = SC_SHADING_COLORS;
    draw();
    assert_pixel(SOUTH_WEST, BACKGROUND);
    assert_pixel(SOUTH_EAST, 102, 204, 255);
    assert_pixel(NORTH_WEST, 102, 204, 255);
}
END_TEST

START_TEST(clipped_vertices_are_marked)
{
    start(_i);
    frame.shading = SC_SHADING_CLIPPED;
    light_tile(first_tile, (ScColor){0, 0, 128});
    draw();
    assert_pixel(NORTH_WEST, 170, 170, 170);
    light_tile(first_tile, (ScColor){0, 129, 0});
    draw();
    assert_pixel(NORTH_WEST, 255, 204, 26);
    light_tile(first_tile, (ScColor){255, 0, 0});
    draw();
    assert_pixel(NORTH_WEST, 255, 26, 26);
}
END_TEST

START_TEST(the_profile_caps_vertex_colours_in_every_look)
{
    start(_i);
    ScProfile *profile = COPY(ScProfile, (ScKey){SC_KIND_PROFILE});
    profile->max_light = 128;
    put(level, SC_RECORD(profile));
    draw();
    assert_pixel(NORTH_WEST, 80, 80, 50);
    frame.look.platform = SC_PLATFORM_PS1;
    draw();
    assert_pixel(NORTH_WEST, 80, 80, 50);
    frame.shading = SC_SHADING_CLIPPED;
    draw();
    assert_pixel(NORTH_WEST, 255, 26, 26);
}
END_TEST

START_TEST(a_blended_face_mixes_with_what_lies_under_it)
{
    start(_i);
    set_alpha_mode(SC_ALPHA_BLEND);
    const ScId plain = put_square_mesh(level, 2, SC_NO_ID);
    light_tile((ScKey){SC_KIND_TILE, put_tile(level, plain, sc_vec3(0, -1, 0))},
               (ScColor){100, 0, 50});
    draw();
    assert_pixel(NORTH_WEST, 80, 80, 80);
    assert_pixel(SOUTH_WEST, 200, 0, 100);
    /* 0.6 * (100, 200, 160) + 0.4 * (200, 0, 100) */
    assert_pixel(SOUTH_EAST, 140, 120, 136);
}
END_TEST

START_TEST(a_mirrored_tile_keeps_its_front_and_backs_need_two_sides)
{
    start(_i);
    draw();
    place_tile(sc_vec3(2, 0, 0), glms_vec3_zero(), sc_vec3(-1, 1, 1));
    draw();
    assert_pixel(NORTH_EAST, 80, 80, 80);
    place_tile(sc_vec3(2, 0, 0), sc_vec3(0, 0, 180), glms_vec3_one());
    draw();
    assert_pixel(NORTH_EAST, BACKGROUND);
    ScMaterial *material = COPY(ScMaterial, first_material);
    material->double_sided = true;
    put(level, SC_RECORD(material));
    draw();
    assert_pixel(NORTH_EAST, 80, 80, 80);
}
END_TEST

START_TEST(hidden_is_for_the_editor_and_invisible_for_the_game)
{
    start(_i);
    ScTile *tile = COPY(ScTile, first_tile);
    tile->placed.hidden = true;
    put(level, SC_RECORD(tile));
    ck_assert_uint_eq(draw().triangles, 2);
    frame.editing = true;
    ck_assert_uint_eq(draw().triangles, 0);

    tile = COPY(ScTile, first_tile);
    tile->placed.hidden = false;
    tile->visible = false;
    put(level, SC_RECORD(tile));
    ck_assert_uint_eq(draw().triangles, 2);
    frame.editing = false;
    draw();
    assert_pixel(NORTH_WEST, BACKGROUND);
}
END_TEST

START_TEST(draw_calls_grow_with_materials_and_not_with_tiles)
{
    start(_i);
    ck_assert_uint_eq(draw().draw_calls, 1);
    const ScId other = put_square_mesh(level, 1, put(level, sc_record_new(SC_KIND_MATERIAL)));
    /* Enough to outgrow the first buffers. */
    for (int i = 0; i < 5000; i++)
        put_tile(level, i % 2 == 0 ? 1 : other, sc_vec3(0, -1, 0));
    const ScFrameStats stats = draw();
    ck_assert_uint_eq(stats.triangles, 2 * 5001);
    ck_assert_uint_eq(stats.draw_calls, 2);
    assert_pixel(NORTH_WEST, 80, 80, 80);
}
END_TEST

START_TEST(hiding_paint_uploads_only_its_colours)
{
    start(_i);
    put_tile(level, 1, sc_vec3(0, -1, 0));
    light_tile(first_tile, (ScColor){255, 51, 0});
    const float gains[] = {0, 0, 0, 0};
    ScTile *tile = COPY(ScTile, first_tile);
    sc_bytes_take(&tile->paint_gain, g_bytes_new(gains, sizeof gains));
    put(level, SC_RECORD(tile));
    draw();
    assert_pixel(NORTH_WEST, 0, 0, 0);

    frame.hide_paint = true;
    const ScFrameStats sent = draw();
    ck_assert_uint_eq(sent.color_bytes, 4 * sizeof(ScRgba));
    ck_assert_uint_eq(sent.vertex_bytes + sent.index_bytes + sent.texture_bytes, 0);
    assert_pixel(NORTH_WEST, 255, 40, 0);
    frame.hide_paint = false;
    draw();
    assert_pixel(NORTH_WEST, 0, 0, 0);
}
END_TEST

START_TEST(only_what_changed_is_uploaded)
{
    start(_i);
    put_tile(level, 1, sc_vec3(0, -1, 0));
    ck_assert_uint_eq(draw().texture_bytes, sizeof texels);
    ScFrameStats sent = draw();
    ck_assert_uint_eq(sent.vertex_bytes + sent.color_bytes + sent.index_bytes + sent.texture_bytes,
                      0);

    light_tile(first_tile, (ScColor){255, 51, 0});
    sent = draw();
    ck_assert_uint_eq(sent.color_bytes, 4 * sizeof(ScRgba));
    ck_assert_uint_eq(sent.vertex_bytes + sent.index_bytes + sent.texture_bytes, 0);
    assert_pixel(NORTH_WEST, 255, 40, 0);

    place_tile(sc_vec3(1, 0, 0), glms_vec3_zero(), glms_vec3_one());
    sent = draw();
    ck_assert_uint_eq(sent.vertex_bytes, 4 * (sizeof(vec3s) + sizeof(vec2s)));
    ck_assert_uint_eq(sent.color_bytes + sent.index_bytes + sent.texture_bytes, 0);
    assert_pixel(NORTH_EAST, 255, 40, 0);

    sc_record_unref(sc_level_swap(level, first_tile, NULL));
    draw();
    assert_pixel(NORTH_EAST, 255, 255, 255);
}
END_TEST

START_TEST(a_prepared_level_leaves_the_frame_only_its_indices)
{
    start(_i);
    draw();
    place_tile(sc_vec3(1, 0, 0), glms_vec3_zero(), glms_vec3_one());
    put_tile(level, 1, sc_vec3(0, -1, 0));
    prepare_level(level);
    const ScFrameStats sent = draw();
    ck_assert_uint_eq(sent.vertex_bytes + sent.color_bytes, 0);
    ck_assert_uint_eq(sent.triangles, 4);
}
END_TEST

START_TEST(overlays_obey_their_depth)
{
    start(_i);
    g_autoptr(ScOverlay) overlay = sc_overlay_new();
    const ScRgba green = {0, 255, 0, 255};
    sc_overlay_line(overlay, sc_vec3(0, -1, 0.5F), sc_vec3(2, -1, 0.5F),
                    (ScPen){green, 3, SC_DEPTH_IN_SCENE});
    sc_overlay_line(overlay, sc_vec3(0, -1, 1.5F), sc_vec3(2, -1, 1.5F),
                    (ScPen){green, 3, SC_DEPTH_ON_TOP});
    frame.overlay = overlay;
    draw();
    assert_pixel(NORTH_WEST, 80, 80, 80);
    assert_pixel(SOUTH_WEST, 0, 255, 0);
}
END_TEST

START_TEST(each_extra_pass_shows_and_leaves_no_state_behind)
{
    start(_i);
    /* Aslant, because sprites stand upright. */
    frame.view.eye = sc_vec3(1, 8, 7);
    frame.view.forward = sc_vec3(0, -0.8F, -0.6F);
    frame.view.up = sc_vec3(0, 0.6F, -0.8F);
    draw();
    g_autoptr(GBytes) plain = g_bytes_new(pixels, sizeof pixels);
    g_autoptr(ScOverlay) overlay = sc_overlay_new();
    const mat4s matrix = sc_transform_matrix(&(ScTransform){{{0, 1, 0}}, .scale = {{1, 1, 1}}});
    sc_overlay_ghost(overlay, sc_level_mesh(level, 1), &matrix, (ScRgba){0, 255, 0, 128});
    g_autoptr(ScLevel) with_sprite = sc_level_copy(level);
    ScObject *sprite = sc_object_new();
    sprite->sprite = 1;
    sprite->placed.transform.position = sc_vec3(1, 0, 1);
    put(with_sprite, SC_RECORD(sprite));

    const ScFrame usual = frame;
    ScFrame extras[] = {usual, usual, usual, usual, usual, usual, usual};
    extras[0].wireframe = true;
    extras[1].grid = true;
    extras[1].grid_height = 0.5F;
    extras[2].selected = &first_tile;
    extras[2].selected_count = 1;
    extras[3].overlay = overlay;
    extras[4].level = with_sprite;
    extras[5].x_ray = true;
    extras[6].view.cut = true;
    for (size_t i = 0; i < G_N_ELEMENTS(extras); i++) {
        frame = extras[i];
        draw();
        ck_assert_msg(memcmp(pixels, g_bytes_get_data(plain, NULL), sizeof pixels) != 0,
                      "extra %zu does not show", i);
        frame = usual;
        draw();
        ck_assert_mem_eq(pixels, g_bytes_get_data(plain, NULL), sizeof pixels);
    }
}
END_TEST

START_TEST(a_cut_takes_away_what_is_at_its_height_or_above)
{
    start(_i);
    frame.view.cut = true;
    draw();
    assert_pixel(NORTH_EAST, BACKGROUND);
    frame.view.cut_height = 0.1F;
    draw();
    assert_pixel(NORTH_EAST, 102, 204, 255);
}
END_TEST

/* The tile's diagonal runs from north-west to south-east. Its west edge is in column 4. */
START_TEST(x_ray_shows_the_borders_of_faces_and_no_diagonals)
{
    start(_i);
    frame.view.half_height = 2;
    frame.view.eye.x -= 0.1F;
    frame.x_ray = true;
    draw();
    ck_assert_int_gt(pixels[6 * SIDE + 4].r, 70);
    for (int column = 5; column < 12; column++)
        ck_assert_int_lt(pixels[6 * SIDE + column].r, 40);
    /* 0.22 of (102, 204, 255), over the background. */
    assert_pixel(6 * SIDE + 10, 30, 60, 80);
}
END_TEST

static int count_lines_across(void)
{
    int count = 0;
    for (int column = 0; column < SIDE; column++)
        count += pixels[6 * SIDE + column].r > 20;
    return count;
}

/* Two cells are in the picture, at 8 pixels each. Lines 4 pixels apart would be too close. */
START_TEST(the_grid_is_drawn_at_its_step)
{
    start(_i);
    g_autoptr(ScLevel) empty = sc_level_new_bare();
    frame.level = empty;
    frame.view.eye = sc_vec3(9.3F, 10, 9.05F);
    frame.grid = true;
    const float steps[] = {2, 1, 0.5F};
    for (int i = 0; i < 3; i++) {
        frame.grid_step = steps[i];
        draw();
        ck_assert_int_eq(count_lines_across(), i == 0 ? 1 : 2);
    }
}
END_TEST

START_TEST(textures_scroll_and_flip_with_time)
{
    start(_i);
    const ScRgba frames[] = {{100, 0, 0, 255}, {0, 100, 0, 255}};
    g_autoptr(GBytes) image = g_bytes_new(frames, sizeof frames);
    ScMaterial *material = COPY(ScMaterial, first_material);
    material->scroll[0] = 2;
    put(level, SC_RECORD(material));
    frame.seconds = 0.25;
    draw();
    assert_pixel(NORTH_EAST, 80, 80, 80);
    material = COPY(ScMaterial, first_material);
    material->flip_book = put(level, SC_RECORD(sc_texture_from_pixels(image, 1, 2, NULL)));
    put(level, SC_RECORD(material));
    draw();
    assert_pixel(NORTH_EAST, 0, 80, 0);
    frame.seconds = 0.45;
    draw();
    assert_pixel(SOUTH_WEST, 40, 0, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    const TTest *const cases[] = {
        a_pixel_is_texture_times_material_times_doubled_vertex_colour,
        a_texture_and_a_picture_that_are_too_large_for_the_driver_are_scaled,
        a_cut_out_keeps_its_holes_in_both_shadings,
        clipped_vertices_are_marked,
        the_profile_caps_vertex_colours_in_every_look,
        a_blended_face_mixes_with_what_lies_under_it,
        a_mirrored_tile_keeps_its_front_and_backs_need_two_sides,
        hidden_is_for_the_editor_and_invisible_for_the_game,
        draw_calls_grow_with_materials_and_not_with_tiles,
        only_what_changed_is_uploaded,
        a_prepared_level_leaves_the_frame_only_its_indices,
        hiding_paint_uploads_only_its_colours,
        overlays_obey_their_depth,
        textures_scroll_and_flip_with_time,
        the_grid_is_drawn_at_its_step,
        a_cut_takes_away_what_is_at_its_height_or_above,
        x_ray_shows_the_borders_of_faces_and_no_diagonals,
        each_extra_pass_shows_and_leaves_no_state_behind,
    };
    tcase_add_checked_fixture(tests, NULL, tear_down);
    add_picture_tests(tests, cases, G_N_ELEMENTS(cases));
}
