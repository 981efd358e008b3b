/* Bounced and glowing light, against values from formulas and from a plain path tracer. */
#include "scenes.h"

#define EVEN_SKY "sky_color=#c8c8c8 ground_color=#c8c8c8 "
#define ANY glms_vec3_zero()
#define ROOM 4.0F
#define BRUTE_PATHS 20000

static void set_bounces(ScLevel *level, int bounces)
{
    g_autofree char *text = g_strdup_printf("bounces=%d", bounces);
    assign(level, (ScKey){SC_KIND_BAKE}, text);
}

/* In a white furnace no light is lost, but for that which is still bouncing at the end. */
START_TEST(white_surfaces_tend_to_the_sky)
{
    g_autoptr(ScLevel) level = final_level(EVEN_SKY "ao_rays=128 ao_amount=0.7", NULL);
    put_floor(level, 3);
    put_box(level, sc_vec3(-1.3F, 0, 0), sc_vec3(1, 1.5F, 3));
    put_box(level, sc_vec3(1.3F, 0, 0), sc_vec3(1, 1.5F, 3));
    double before = 0;
    for (int bounces = 1; bounces <= 4; bounces++) {
        set_bounces(level, bounces);
        bake(level);
        const Survey gap = survey(level, sc_vec3(0, 0, -1), sc_vec3(0, 0, 1), UP);
        ck_assert_double_gt(gap.mean[0], before);
        ck_assert_int_le(survey(level, sc_vec3(-3, 0, -3), sc_vec3(3, 2, 3), ANY).maximum.r, 101);
        before = gap.mean[0];
    }
    ck_assert_double_ge(before, 92);
    ck_assert_int_ge(light_at(level, sc_vec3(3, 0, 3), UP).r, 97);
}
END_TEST

/* Half of what a wall sees is endless ground, which sends back its light times its colour. */
START_TEST(a_bounce_is_tinted_by_texture_and_material)
{
    static const ScRgba texel = {255, 102, 255, 255};
    g_autoptr(ScLevel) level =
        final_level("sun_color=#c8c8c8 sun_strength=1 bounces=1 ao_rays=256", NULL);
    const ScId ground = put_textured_material(level, &texel, 1, SC_ALPHA_OPAQUE);
    assign(level, (ScKey){SC_KIND_MATERIAL, ground}, "color=#ffff33");
    put_sheet(level, sc_vec3(-900, 0, -900), sc_vec3(0, 0, 1800), sc_vec3(1800, 0, 0), 1, ground);
    put_sheet(level, sc_vec3(0, 1, 0), sc_vec3(0, 2, 0), sc_vec3(0, 0, 2), 2, SC_NO_ID);
    bake(level);
    const ScColor wall = light_at(level, sc_vec3(0, 2, 1), EAST);
    ck_assert_float_eq_tol(wall.r, 50, 2);
    ck_assert_float_eq_tol(wall.g, 20, 1.5F);
    ck_assert_float_eq_tol(wall.b, 10, 1.5F);
}
END_TEST

/* A room of sheets, or one of boxes on a floor that goes on outside. */
START_TEST(a_sealed_room_stays_black)
{
    g_autoptr(ScLevel) level = final_level(
        EVEN_SKY "sun_strength=2 sun_elevation=40 bounces=4 ao_rays=64",
        "'lights': [{'position': [-0.3, 1, 2], 'color': '#ffffff', 'falloff_radius': 9}]");
    if (_i == 0) {
        put_room(level, ROOM, SC_NO_ID, SC_NO_ID);
    } else {
        put_floor(level, 6);
        for (int side = 0; side < 2; side++) {
            const float at = side * 4.3F - 0.15F;
            put_box(level, sc_vec3(at, 0, 2), sc_vec3(0.1F, 4.5F, 4.4F));
            put_box(level, sc_vec3(2, 0, at), sc_vec3(4.4F, 4.5F, 0.1F));
        }
        put_box(level, sc_vec3(2, 4.1F, 2), sc_vec3(4.4F, 0.1F, 4.4F));
    }
    bake(level);
    const vec3s normals[] = {UP, EAST, WEST, SOUTH};
    for (size_t i = 0; i < G_N_ELEMENTS(normals); i++) {
        const Survey inside =
            survey(level, glms_vec3_broadcast(-0.1F), glms_vec3_broadcast(4.1F), normals[i]);
        assert_rgb(inside.maximum, 0, 0, 0);
    }
}
END_TEST

/* Glow g on walls of colour a: each has g of its own, and gathers g (1 + a + ... + a^bounces). */
START_TEST(a_glowing_room_follows_the_series)
{
    g_autoptr(ScLevel) level =
        final_level("ao_rays=128", "'materials': [{'color': '#ff8000', 'emissive': '#282828'}]");
    put_room(level, ROOM, 1, 1);
    set_bounces(level, _i);
    bake(level);
    const Survey all = survey(level, glms_vec3_zero(), glms_vec3_broadcast(ROOM), ANY);
    ck_assert_double_eq_tol(all.mean[0], 20 * (2 + _i), 0.5);
    ck_assert_double_eq_tol(all.mean[1], 20 * (3 - pow(0.5, _i)), 0.7);
    ck_assert_double_eq_tol(all.mean[2], 40, 0.5);
}
END_TEST

static const vec3s lamp = {{2.5F, 3, 2}};
static const vec3s grey = {{0.6F, 0.6F, 0.6F}};
static const vec3s red = {{1, 0.2F, 0}};

/* A point on the unit sphere, added to the normal, gives a cosine-weighted direction. */
static vec3s random_bounce(GRand *random, vec3s normal)
{
    vec3s point;
    do
        point = random_point(random, -1, 1);
    while (glms_vec3_norm(point) > 1);
    return glms_vec3_normalize(glms_vec3_add(normal, glms_vec3_normalize(point)));
}

/* Moves a point to the wall that `way` leads to. */
static void fly(vec3s *point, vec3s *normal, vec3s way)
{
    float nearest = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const float wall = way.raw[axis] > 0 ? ROOM : 0;
        const float distance = fabsf((wall - point->raw[axis]) / way.raw[axis]);
        if (distance < nearest) {
            nearest = distance;
            *normal = glms_vec3_zero();
            normal->raw[axis] = wall > 0 ? -1 : 1;
        }
    }
    *point = sc_vec3_step(*point, way, nearest);
}

/* The lamp has the colour 200 and reaches all of the room in full, so it gives 100 * N.L. */
static vec3s brute_force(vec3s from, vec3s from_normal, int bounces)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    vec3s sum = glms_vec3_zero();
    for (int path = 0; path < BRUTE_PATHS; path++) {
        vec3s point = from;
        vec3s normal = from_normal;
        vec3s carried = glms_vec3_one();
        for (int bounce = 0; bounce <= bounces; bounce++) {
            const vec3s to_lamp = glms_vec3_normalize(glms_vec3_sub(lamp, point));
            sum = sc_vec3_step(sum, carried, 100 * glms_vec3_dot(normal, to_lamp) / BRUTE_PATHS);
            fly(&point, &normal, random_bounce(random, normal));
            carried = glms_vec3_mul(carried, normal.x > 0 ? red : grey);
        }
    }
    return sum;
}

static ScLevel *red_walled_room(const char *settings)
{
    ScLevel *level = final_level(
        settings,
        "'materials': [{'color': '#999999'}, {'color': '#ff3300'}], 'lights': [{'position': "
        "[2.5, 3, 2], 'color': '#c8c8c8', 'full_radius': 9, 'falloff_radius': 10}]");
    put_room(level, ROOM, 1, 2);
    return level;
}

START_TEST(a_room_with_a_red_wall_agrees_with_brute_force)
{
    static const vec3s probes[][2] = {
        {{{0.5F, 0, 2}}, {{0, 1, 0}}},
        {{{3, 0, 1}}, {{0, 1, 0}}},
        {{{1, 4, 2}}, {{0, -1, 0}}},
        {{{4, 2, 2}}, {{-1, 0, 0}}},
    };
    g_autoptr(ScLevel) level = red_walled_room("ao_rays=512");
    set_bounces(level, _i);
    bake(level);
    for (size_t i = 0; i < G_N_ELEMENTS(probes); i++) {
        const vec3s expected = brute_force(probes[i][0], probes[i][1], _i);
        const ScColor light = light_at(level, probes[i][0], probes[i][1]);
        const vec3s error = glms_vec3_sub(sc_vec3(light.r, light.g, light.b), expected);
        ck_assert_float_lt(glms_vec3_norm(error), 0.025F * glms_vec3_norm(expected));
    }
}
END_TEST

/* Each ray brings 100 or 0 from a ceiling of fine stripes, so 16 of them err by 12.5 unsmoothed. */
START_TEST(noise_is_smoothed)
{
    ScRgba stripes[4096];
    for (size_t i = 0; i < G_N_ELEMENTS(stripes); i++)
        stripes[i] = (ScRgba){0, 0, 0, i % 2 * 255};
    g_autoptr(ScLevel) level = final_level(EVEN_SKY "bounces=1 ao_rays=16", NULL);
    const ScId slats =
        put_textured_material(level, stripes, G_N_ELEMENTS(stripes), SC_ALPHA_CUTOUT);
    const ScKey floor = put_floor(level, 8);
    put_sheet(level, sc_vec3(-99, 3, -99), sc_vec3(198, 0, 0), sc_vec3(0, 0, 198), 1, slats);
    bake(level);
    size_t size;
    const ScColor *light =
        g_bytes_get_data(sc_tile_cast(sc_level_find(level, floor))->light, &size);
    const size_t count = size / sizeof *light;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (light[i].r - 50) * (light[i].r - 50);
    ck_assert_double_lt(sqrt(squares / count), 10);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, white_surfaces_tend_to_the_sky);
    tcase_add_test(tests, a_bounce_is_tinted_by_texture_and_material);
    tcase_add_loop_test(tests, a_sealed_room_stays_black, 0, 2);
    tcase_add_loop_test(tests, a_glowing_room_follows_the_series, 0, 5);
    tcase_add_loop_test(tests, a_room_with_a_red_wall_agrees_with_brute_force, 1, 4);
    tcase_add_test(tests, noise_is_smoothed);
}
