/* Culling and the region overlay, as both GL and GLES. */
#include "support/picture.h"

#include "model/display/region-style.h"
#include "model/level/level-query.h"
#include "render/camera.h"

#define WIDTH 160

static ScRgba pixel_at(ScRenderer *renderer, const ScFrame *frame, float x, float z)
{
    g_autoptr(GBytes) picture = sc_renderer_capture(renderer, frame, NULL, NULL);
    vec2s pixel;
    ck_assert(sc_view_project(&frame->view, sc_vec3(x, 0, z), &pixel));
    return ((const ScRgba *)g_bytes_get_data(picture, NULL))[(int)pixel.y * WIDTH + (int)pixel.x];
}

START_TEST(culls_and_colours_by_region)
{
    g_autoptr(ScOffscreen) offscreen = sc_offscreen_new(_i == 0 ? SC_GL_DESKTOP : SC_GL_ES, NULL);
    g_autoptr(ScRenderer) renderer = sc_renderer_new(NULL);
    g_autoptr(ScLevel) level = level_from("'grid': {'origin': [-1, 0], 'width': 2, 'height': 1},"
                                          "'regions': {'cells': ['02']}");
    const ScId mesh = put_square_mesh(level, 1, SC_NO_ID);
    put_tile(level, mesh, sc_vec3(-1, 0, 0));
    put_tile(level, mesh, sc_vec3(0, 0, 0));
    const ScCamera camera = sc_camera_looking(sc_vec3(0, 2.5F, 0.5F), sc_vec3(0, 0, 0.5F));
    ScFrame frame = {.level = level,
                     .view = sc_camera_view(&camera, sc_level_bounds(level), WIDTH, WIDTH),
                     .background = {0, 0, 0, 255},
                     .culled = 1U << 2};
    ck_assert_int_eq(pixel_at(renderer, &frame, -0.5F, 0.1F).g, 255);
    ck_assert_int_eq(pixel_at(renderer, &frame, 0.5F, 0.1F).g, 0);
    put(level, SC_RECORD(sc_regions_new())); /* all in region 0 */
    ck_assert_int_eq(pixel_at(renderer, &frame, 0.5F, 0.1F).g, 255);

    frame.regions = true;
    const ScRgba red = pixel_at(renderer, &frame, 0.5F, 0.1F);
    ck_assert_int_gt(red.r, red.b + 50);
    ScRegions *regions = sc_regions_new();
    sc_regions_pack(regions, (uint8_t[]){0, 2}, 2, 1);
    put(level, SC_RECORD(regions));
    frame.culled = 0;
    const ScRgba blue = pixel_at(renderer, &frame, 0.5F, 0.1F);
    ck_assert_int_gt(blue.b, blue.r + 50);
    ck_assert_int_gt(pixel_at(renderer, &frame, 0.005F, 0.1F).r, blue.r); /* the border */
    const ScColor plate = sc_region_color(0);
    const ScRgba label = pixel_at(renderer, &frame, -0.5F, 0.5F); /* the middle of the nought */
    assert_rgb(label, plate.r, plate.g, plate.b);
    frame.highlighted = 1;
    ck_assert_int_lt(pixel_at(renderer, &frame, 0.5F, 0.1F).b, 128);
}
END_TEST

START_TEST(a_grid_that_is_too_large_for_the_driver_keeps_its_regions_in_place)
{
    g_autoptr(ScOffscreen) offscreen = sc_offscreen_new(_i == 0 ? SC_GL_DESKTOP : SC_GL_ES, NULL);
    limit_driver(WIDTH);
    g_autoptr(ScRenderer) renderer = sc_renderer_new(NULL);
    g_autofree char *west = g_strnfill(300, '0');
    g_autofree char *east = g_strnfill(100, '2');
    g_autofree char *members = g_strdup_printf(
        "'grid': {'origin': [-300, 0], 'width': 400, 'height': 16}, 'regions': {'cells': ['%s%s']}",
        west, east);
    g_autoptr(ScLevel) level = level_from(members);
    put_tile(level, put_square_mesh(level, 16, SC_NO_ID), sc_vec3(-8, 0, 0));
    const ScCamera camera = sc_camera_looking(sc_vec3(0, 14, 0.5F), sc_vec3(0, 0, 0.5F));
    const ScFrame frame = {.level = level,
                           .view = sc_camera_view(&camera, sc_level_bounds(level), WIDTH, WIDTH),
                           .regions = true};
    const ScRgba red = pixel_at(renderer, &frame, -3.5F, 0.5F);
    const ScRgba blue = pixel_at(renderer, &frame, 3.5F, 0.5F);
    ck_assert_int_gt(red.r, red.b + 50);
    ck_assert_int_gt(blue.b, blue.r + 50);
}
END_TEST

START_TEST(region_colours_can_be_told_apart)
{
    for (int a = 0; a < SC_REGION_COUNT; a++) {
        for (int b = 0; b < a; b++)
            ck_assert_msg(glms_vec3_distance(sc_color_unit(sc_region_color(a)),
                                             sc_color_unit(sc_region_color(b))) > 0.17F,
                          "%d is like %d", a, b);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, culls_and_colours_by_region, 0, 2);
    tcase_add_loop_test(tests, a_grid_that_is_too_large_for_the_driver_keeps_its_regions_in_place,
                        0, 2);
    tcase_add_test(tests, region_colours_can_be_told_apart);
}
