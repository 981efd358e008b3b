#include "support/support.h"

#include "render/camera.h"

#define WIDTH 300
#define HEIGHT 200

static const ScBounds scene = {{{-20, 0, 5}}, {{30, 8, 25}}};
static const vec3s spot = {{3, 2, 12}};

/* Perspective for 0, and the top view for 1. */
static ScCamera framed_camera(int kind)
{
    ScCamera camera = sc_camera_default();
    if (kind == 1)
        sc_camera_look_along(&camera, 1);
    sc_camera_frame(&camera, scene, (float)WIDTH / HEIGHT);
    return camera;
}

static ScView view_of(const ScCamera *camera)
{
    return sc_camera_view(camera, scene, WIDTH, HEIGHT);
}

static vec2s pixel_of(const ScCamera *camera, vec3s point)
{
    const ScView view = view_of(camera);
    vec2s pixel;
    ck_assert(sc_view_project(&view, point, &pixel));
    return pixel;
}

static void assert_pixel(vec2s pixel, float x, float y)
{
    ck_assert_float_eq_tol(pixel.x, x, 0.01F);
    ck_assert_float_eq_tol(pixel.y, y, 0.01F);
}

START_TEST(looking_north_has_east_on_the_right_and_fifty_degrees_of_height)
{
    const ScCamera camera = sc_camera_looking(sc_vec3(0, 0, 10), glms_vec3_zero());
    const float half = 10 * tanf(glm_rad(25));
    assert_vec3(sc_camera_eye(&camera), 0, 0, 10);
    assert_pixel(pixel_of(&camera, sc_vec3(half, half, 0)), 250, 0);
    const ScView view = view_of(&camera);
    vec2s pixel;
    ck_assert(!sc_view_project(&view, sc_vec3(0, 0, 11), &pixel));
}
END_TEST

START_TEST(the_top_view_has_north_up_and_no_perspective)
{
    const ScCamera camera = framed_camera(1);
    const vec2s base = pixel_of(&camera, spot);
    assert_pixel(pixel_of(&camera, sc_vec3(spot.x, 8, spot.z)), base.x, base.y);
    const vec2s north_east = pixel_of(&camera, glms_vec3_add(spot, sc_vec3(1, 0, -1)));
    ck_assert_float_gt(north_east.x, base.x);
    ck_assert_float_eq_tol(north_east.x - base.x, base.y - north_east.y, 0.01F);
}
END_TEST

START_TEST(framing_shows_every_corner_and_fills_the_picture)
{
    const ScCamera camera = framed_camera(_i);
    const ScView view = view_of(&camera);
    const mat4s matrix = sc_view_matrix(&view);
    float widest = 0;
    for (int i = 0; i < 8; i++) {
        const vec3s corner = sc_bounds_corner(scene, i);
        const vec4s clip = glms_mat4_mulv(matrix, glms_vec4(corner, 1));
        const vec3s device = glms_vec3_divs(glms_vec3(clip), clip.w);
        ck_assert_float_lt(glms_vec3_max(glms_vec3_abs(device)), 1);
        widest = fmaxf(widest, fmaxf(fabsf(device.x), fabsf(device.y)));

        /* Drawing, projecting and picking agree. */
        const vec2s pixel = pixel_of(&camera, corner);
        assert_pixel(pixel, (1 + device.x) * WIDTH / 2, (1 - device.y) * HEIGHT / 2);
        const ScRay ray = sc_view_ray(&view, pixel);
        const vec3s reached =
            sc_vec3_step(ray.origin, ray.direction, glms_vec3_distance(ray.origin, corner));
        assert_vec3(reached, corner.x, corner.y, corner.z);
    }
    ck_assert_float_gt(widest, 0.9F);
}
END_TEST

START_TEST(the_point_under_the_cursor_stays_in_a_zoom_and_follows_a_pan)
{
    ScCamera camera = framed_camera(_i);
    const vec2s start = pixel_of(&camera, spot);
    const float distance = camera.distance;
    sc_camera_zoom(&camera, spot, 0.25F);
    ck_assert_float_eq(camera.distance, distance / 4);
    assert_pixel(pixel_of(&camera, spot), start.x, start.y);
    sc_camera_focus(&camera, spot);
    assert_pixel(pixel_of(&camera, spot), start.x, start.y);

    const ScView view = view_of(&camera);
    sc_camera_pan(&camera, &view, spot, (vec2s){{40, -15}});
    assert_pixel(pixel_of(&camera, spot), start.x + 40, start.y - 15);
}
END_TEST

START_TEST(orbiting_moves_the_eye_and_looking_moves_the_pivot)
{
    ScCamera camera = sc_camera_looking(sc_vec3(0, 0, 10), glms_vec3_zero());
    sc_camera_orbit(&camera, 90, 0);
    assert_vec3(sc_camera_eye(&camera), -10, 0, 0);
    sc_camera_look(&camera, 90, 0);
    assert_vec3(camera.pivot, -10, 0, 10);
    sc_camera_look(&camera, 0, 500);
    assert_vec3(camera.pivot, -10, 10, 0);
    assert_vec3(sc_camera_eye(&camera), -10, 0, 0);
}
END_TEST

START_TEST(endless_zooming_keeps_a_usable_view)
{
    ScCamera camera = framed_camera(0);
    for (int i = 0; i < 300; i++)
        sc_camera_zoom(&camera, spot, _i == 0 ? 0.5F : 2);
    const ScView view = view_of(&camera);
    ck_assert(view.near > 0 && view.near < camera.distance);
    ck_assert(isfinite(view.far) && view.far > camera.distance);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, looking_north_has_east_on_the_right_and_fifty_degrees_of_height);
    tcase_add_test(tests, the_top_view_has_north_up_and_no_perspective);
    tcase_add_loop_test(tests, framing_shows_every_corner_and_fills_the_picture, 0, 2);
    tcase_add_loop_test(tests, the_point_under_the_cursor_stays_in_a_zoom_and_follows_a_pan, 0, 2);
    tcase_add_test(tests, orbiting_moves_the_eye_and_looking_moves_the_pivot);
    tcase_add_loop_test(tests, endless_zooming_keeps_a_usable_view, 0, 2);
}
