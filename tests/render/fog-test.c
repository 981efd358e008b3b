/* Fog, the sky and lit objects, against values worked out by hand, on desktop GL and on GLES.
 *
 * The picture looks down on a square of 16 cells, a pixel to a cell. Its material is
 * (200, 100, 50), which the vertex colour 128 makes (200.8, 100.4, 50.2). */
#include "support/picture.h"

#include "model/game/zones.h"
#include "model/geometry/mesh-builder.h"

#define AT(x, z) ((z)*SIDE + (x))
#define assert_near(at, ...) assert_pixel_within(2, at, __VA_ARGS__)
#define CLEAR 201, 100, 50
#define FOG 20, 40, 240
#define BACKGROUND 9, 99, 9
/* The middle of the first pixel. */
#define CORNER sc_vec3(0.5F, 0, 0.5F)

static ScLevel *level;
static ScFrame frame;

static void start(int api, const char *fog_mode)
{
    g_autofree char *members = g_strdup_printf(
        "'materials': [{'color': '#c86432'}], 'zones': [{'start': true, 'fog_mode': '%s',"
        " 'fog_min': [2, 4], 'fog_max': [4, 12], 'fog_color': '#1428f0', 'ambient': '#333366'}]",
        fog_mode);
    start_renderer(api);
    level = level_from(members);
    put_square_mesh(level, SIDE, 1);
    frame = (ScFrame){level, view_on_square(SIDE)};
    sc_frame_enter_zone(&frame, sc_level_zone_or_start(level, SC_NO_ID));
}

static void tear_down(void)
{
    g_clear_pointer(&level, sc_level_free);
}

static void start_on_tile(int api, const char *fog_mode)
{
    start(api, fog_mode);
    put_tile(level, 1, glms_vec3_zero());
}

static void draw_fog(ScDetail detail, vec3s centre)
{
    frame.fog = sc_zone_fog(frame.zone, detail, centre);
    draw_frame(&frame);
}

START_TEST(no_fog_changes_nothing)
{
    start_on_tile(_i, "none");
    draw_fog(SC_DETAIL_MAX, CORNER);
    assert_near(AT(15, 15), CLEAR);
}
END_TEST

START_TEST(pixel_fog_is_a_ramp_by_distance_at_each_detail)
{
    start_on_tile(_i, "pixel");
    draw_fog(SC_DETAIL_MAX, CORNER);
    assert_near(AT(4, 0), CLEAR);
    assert_near(AT(3, 4), 178, 93, 74);  /* 5 cells: an eighth */
    assert_near(AT(8, 0), 110, 70, 145); /* half */
    assert_near(AT(13, 0), FOG);
    draw_fog(SC_DETAIL_MEDIUM, CORNER);
    assert_near(AT(3, 4), 128, 76, 126); /* 0.4 of the way from 3 to 8 */
    draw_fog(SC_DETAIL_MIN, CORNER);
    assert_near(AT(3, 0), 110, 70, 145);
    /* Height counts: 6 up and 8 along are 10 cells, or three quarters. */
    draw_fog(SC_DETAIL_MAX, sc_vec3(0.5F, 6, 0.5F));
    assert_near(AT(8, 0), 65, 55, 193);
}
END_TEST

START_TEST(vertex_fog_is_spread_between_the_corners)
{
    start_on_tile(_i, "vertex");
    /* None at one corner and all at the others, so x/16 along the north edge. */
    draw_fog(SC_DETAIL_MAX, glms_vec3_zero());
    assert_near(AT(3, 0), 161, 87, 92);
    assert_near(AT(7, 0), 116, 72, 139);
}
END_TEST

START_TEST(a_lantern_fades_to_black_and_so_does_the_background)
{
    start_on_tile(_i, "lantern");
    draw_fog(SC_DETAIL_MAX, CORNER);
    assert_near(AT(4, 0), CLEAR);
    assert_near(AT(8, 0), 100, 50, 25);
    assert_near(AT(13, 0), 0, 0, 0);
}
END_TEST

START_TEST(nothing_beyond_the_end_is_drawn_or_hides_anything)
{
    start_on_tile(_i, "pixel");
    put_tile(level, 1, sc_vec3(0, 9, 0));
    frame.background = (ScRgba){BACKGROUND, 255};
    draw_fog(SC_DETAIL_MIN, CORNER);
    assert_near(AT(1, 0), CLEAR);
    assert_near(AT(5, 0), BACKGROUND);
    /* Fog that starts after its end is an edge. */
    frame.fog.start = 7;
    draw_frame(&frame);
    assert_near(AT(3, 0), CLEAR);
    assert_near(AT(5, 0), BACKGROUND);
}
END_TEST

START_TEST(zooming_out_widens_and_thins_the_fog)
{
    start_on_tile(_i, "pixel");
    const ScFog fog = sc_zone_fog(frame.zone, SC_DETAIL_MAX, CORNER);
    /* L = 19.2 and u = 0.1: from 5.2 to 15.6, and 0.9 as thick. At 13 cells that is 0.675. */
    frame.fog = sc_fog_zoomed_out(fog, 20.16F);
    draw_frame(&frame);
    assert_near(AT(5, 0), CLEAR);
    assert_near(AT(13, 0), 79, 60, 178);
    frame.fog = sc_fog_zoomed_out(fog, 28.9F);
    draw_frame(&frame);
    assert_near(AT(15, 15), CLEAR);
}
END_TEST

/* A red triangle one cell north of its origin, facing away from that. */
static ScId put_sky(void)
{
    static const vec3s corners[] = {{{0, 9, -1}}, {{9, -9, -1}}, {{-9, -9, -1}}};
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        sc_mesh_builder_add_vertex(builder,
                                   (ScVertex){corners[i], {{0, 0, -1}}, .color = {100, 0, 0, 255}});
    sc_mesh_builder_add_triangle(builder, SC_NO_ID, 0, 1, 2);
    return put(level, SC_RECORD(sc_mesh_builder_build(builder)));
}

START_TEST(the_sky_is_turned_clockwise_unfogged_and_behind_everything)
{
    start(_i, "pixel");
    g_autoptr(ScZone) zone = (ScZone *)sc_record_copy(&frame.zone->record);
    zone->sky = put_sky();
    frame.zone = zone;
    const vec3s eye = sc_vec3(500, 0, 0);
    frame.view = (ScView){eye,
                          .right = {{0, 0, 1}},
                          .up = {{0, 1, 0}},
                          .forward = {{1, 0, 0}},
                          .half_height = 0.5F,
                          .near = 0.1F,
                          .far = 200,
                          .width = SIDE,
                          .height = SIDE,
                          .scale = 1};
    draw_fog(SC_DETAIL_MIN, eye);
    assert_near(AT(8, 8), FOG);
    zone->sky_yaw = 90;
    draw_fog(SC_DETAIL_MIN, eye);
    assert_near(AT(8, 8), 200, 0, 0);

    put_box(level, sc_vec3(650, -20, 0), sc_vec3(1, 40, 40));
    frame.fog = (ScFog){0};
    draw_frame(&frame);
    assert_near(AT(8, 8), 255, 255, 255);
    assert_near(AT(1, 8), 200, 0, 0);
}
END_TEST

/* The ambient (0.2, 0.2, 0.4) and a red sun of 0.8 at 30 degrees give (0.6, 0.2, 0.4). */
static void start_on_object(int api, const char *fog_mode)
{
    start(api, fog_mode);
    ScObject *object = sc_object_new();
    object->mesh = 1;
    put(level, SC_RECORD(object));
    ScLight *sun = sc_light_new();
    sun->type = SC_LIGHT_DIRECTIONAL;
    sun->elevation = 30;
    sun->color = (ScColor){102, 0, 0};
    put(level, SC_RECORD(sun));
    frame.light_objects = true;
}

/* 12 cells from each corner, where N·L is 1/3, and half way through its falloff: a sixth. */
#define OVER_THE_MIDDLE sc_vec3(8, 4, 8)

static void put_lamp(ScLightType type, ScColor color, bool flicker)
{
    ScLight *lamp = sc_light_new();
    lamp->record.id = 2;
    lamp->type = type;
    lamp->position = OVER_THE_MIDDLE;
    lamp->color = color;
    lamp->full_radius = 6;
    lamp->falloff_radius = 18;
    lamp->flicker = flicker;
    put(level, SC_RECORD(lamp));
}

START_TEST(objects_take_ambient_sun_and_lamps_and_tiles_do_not)
{
    start_on_object(_i, "none");
    draw_frame(&frame);
    assert_near(AT(8, 8), 120, 20, 20);
    put_lamp(SC_LIGHT_POINT, (ScColor){0, 255, 255}, false);
    draw_frame(&frame);
    assert_near(AT(8, 8), 120, 54, 37);
    put_lamp(SC_LIGHT_NEGATIVE, (ScColor){0, 0, 255}, false); /* (-0.5, -0.5, -1.5) / 6 */
    draw_frame(&frame);
    assert_near(AT(8, 8), 104, 12, 8);

    frame.light_objects = false;
    draw_frame(&frame);
    assert_near(AT(8, 8), CLEAR);
    ck_assert_uint_eq(draw_frame(&frame).color_bytes, 0);
    frame.light_objects = true;
    put_tile(level, 1, sc_vec3(0, 1, 0));
    draw_frame(&frame);
    assert_near(AT(8, 8), CLEAR);
}
END_TEST

START_TEST(flicker_is_one_and_a_half_or_a_half)
{
    start_on_object(_i, "none");
    put_lamp(SC_LIGHT_POINT, (ScColor){0, 255, 255}, true);
    int bright = 0;
    for (frame.game_frame = 1; frame.game_frame <= 20; frame.game_frame++) {
        draw_frame(&frame);
        if (pixel_is_near(pixels[AT(8, 8)], (ScColor){120, 70, 45}, 2))
            bright++;
        else
            assert_near(AT(8, 8), 120, 37, 28);
    }
    ck_assert(bright > 0 && bright < 20);
}
END_TEST

START_TEST(the_lantern_lights_objects)
{
    start_on_object(_i, "lantern");
    frame.fog = sc_zone_fog(frame.zone, SC_DETAIL_MAX, OVER_THE_MIDDLE);
    frame.fog.start = 6;
    frame.fog.end = 18;
    draw_frame(&frame);
    assert_near(AT(8, 8), 154, 37, 28);
}
END_TEST

void add_tests(TCase *tests)
{
    const TTest *const cases[] = {
        no_fog_changes_nothing,
        pixel_fog_is_a_ramp_by_distance_at_each_detail,
        vertex_fog_is_spread_between_the_corners,
        a_lantern_fades_to_black_and_so_does_the_background,
        nothing_beyond_the_end_is_drawn_or_hides_anything,
        zooming_out_widens_and_thins_the_fog,
        the_sky_is_turned_clockwise_unfogged_and_behind_everything,
        objects_take_ambient_sun_and_lamps_and_tiles_do_not,
        flicker_is_one_and_a_half_or_a_half,
        the_lantern_lights_objects,
    };
    tcase_add_checked_fixture(tests, NULL, tear_down);
    add_picture_tests(tests, cases, G_N_ELEMENTS(cases));
}
