/* The kinds of light and their settings, glowing faces, closed rooms and solo. */
#include "scenes.h"

#include "editor/bake/presets.h"
#include "editor/bake/solo.h"

#define BAKE_KEY ((ScKey){SC_KIND_BAKE})
#define ANY glms_vec3_zero()

static const char *const qualities[] = {"quality=classic", "quality=final"};

static ScLevel *floor_under(const char *quality, const char *light)
{
    g_autofree char *members = g_strdup_printf("'lights': [{'color': '#ffffff', %s}]", light);
    ScLevel *level = final_level(quality, members);
    put_floor(level, 6);
    return level;
}

static int red_at(const ScLevel *level, float x, float z)
{
    return light_at(level, sc_vec3(x, 0, z), UP).r;
}

#define OVERHEAD "'position': [0, 2, 0], "
#define WIDE_SPOT OVERHEAD "'type': 'spot', 'full_radius': 10, 'falloff_radius': 20, "

/* White at half weight is 127.5 times the falloff, the cone and the cosine. */
static const struct {
    const char *light;
    float x, wanted;
} worked[] = {
    {OVERHEAD "'falloff': 'inverse', 'falloff_radius': 10", 0, 63.75F},
    {OVERHEAD "'falloff': 'inverse_square', 'falloff_radius': 10", 0, 31.9F},
    {OVERHEAD "'falloff': 'inverse_square', 'full_radius': 3, 'falloff_radius': 10", 0, 127.5F},
    {"'position': [0, 9, 0], 'falloff': 'inverse', 'full_radius': 4.5, 'falloff_radius': 10", 0,
     31.9F},
    {OVERHEAD "'strength': 3, 'full_radius': 0, 'falloff_radius': 4", 0, 191.25F},
    {WIDE_SPOT "'elevation': 90, 'cone': [20, 60]", 0, 127.5F},
    {WIDE_SPOT "'elevation': 90, 'cone': [20, 60]", 2, 42.5F},
    {WIDE_SPOT "'elevation': 90, 'cone': [20, 60]", 4, 0},
    {WIDE_SPOT "'azimuth': 90, 'cone': [5, 10]", -2, 90.2F},
    {WIDE_SPOT "'azimuth': 90, 'cone': [5, 10]", 2, 0},
    {"'type': 'directional', 'elevation': 30, 'baked': true", 3, 127.5F},
    {"'type': 'directional', 'elevation': 30", 3, 0},
};

START_TEST(each_kind_of_light_gives_its_worked_value)
{
    for (size_t i = 0; i < G_N_ELEMENTS(worked); i++) {
        g_autoptr(ScLevel) level = floor_under(qualities[_i], worked[i].light);
        bake(level);
        const int found = red_at(level, worked[i].x, 0);
        ck_assert_msg(fabsf(found - worked[i].wanted) <= 0.6F, "%s gives %d", worked[i].light,
                      found);
    }
}
END_TEST

/* A black body at 3000 K is about (255, 180, 107) in sRGB, and at 10000 K (204, 219, 255). */
START_TEST(a_temperature_tints_as_a_black_body)
{
    g_autoptr(ScLight) light = sc_light_new();
    assert_rgb(sc_light_tint(light), 255, 255, 255);
    light->temperature = 3000;
    ScColor tint = sc_light_tint(light);
    ck_assert(tint.r == 255 && abs(tint.g - 180) <= 8 && abs(tint.b - 107) <= 10);
    light->temperature = 10000;
    tint = sc_light_tint(light);
    ck_assert(abs(tint.r - 204) <= 8 && abs(tint.g - 219) <= 8 && tint.b == 255);
}
END_TEST

#define HIGH_LAMP "'position': [0, 8, 0], 'full_radius': 20, 'falloff_radius': 30"
#define HIGH_SUN "'type': 'directional', 'elevation': 90, 'baked': true, 'strength': 0.5"

/* A roof over the west half, at height 4. */
static ScLevel *half_roofed(const char *quality, const char *light)
{
    ScLevel *level = floor_under(quality, light);
    put_box(level, sc_vec3(-10, 4, 0), sc_vec3(20, 0.1F, 40));
    bake(level);
    return level;
}

START_TEST(shadows_can_be_turned_off_and_softened)
{
    g_autoptr(ScLevel) hard = half_roofed(qualities[_i], HIGH_LAMP);
    g_autoptr(ScLevel) none = half_roofed(qualities[_i], HIGH_LAMP ", 'casts_shadow': false");
    g_autoptr(ScLevel) soft = half_roofed(qualities[_i], HIGH_LAMP ", 'source_size': 3");
    ck_assert_int_eq(red_at(hard, -2, 0), 0);
    ck_assert_int_eq(red_at(hard, 2, 0), 124);
    ck_assert_int_eq(red_at(none, -2, 0), 124);
    /* The penumbra reaches 3 cells to each side. */
    ck_assert(red_at(soft, -1, 0) > 10 && red_at(soft, -1, 0) < 62);
    ck_assert(red_at(soft, 1, 0) > 62 && red_at(soft, 1, 0) < 118);
    ck_assert_int_eq(red_at(soft, -6, 0), 0);

    g_autoptr(ScLevel) sun = half_roofed(qualities[_i], HIGH_SUN);
    g_autoptr(ScLevel) haze = half_roofed(qualities[_i], HIGH_SUN ", 'source_angle': 35");
    ck_assert(red_at(sun, -2, 0) == 0 && red_at(sun, 2, 0) >= 127);
    ck_assert(red_at(haze, -1, 0) > 5 && red_at(haze, 1, 0) < 122);
}
END_TEST

START_TEST(a_far_caster_shades_a_selection_from_a_directional_light)
{
    g_autoptr(ScLevel) level = floor_under("quality=classic point_lights=false", HIGH_SUN);
    put_box(level, sc_vec3(-10, 200, 0), sc_vec3(20, 1, 40));
    const ScKey keys[] = {{SC_KIND_BRUSH, 1}, {SC_KIND_TILE, 1}};
    g_autoptr(ScLevel) roof = baked_copy(level, (ScBakeOptions){.keys = keys, .key_count = 1});
    g_autoptr(ScLevel) baked = baked_copy(roof, (ScBakeOptions){.keys = keys + 1, .key_count = 1});
    ck_assert(red_at(baked, -2, 0) == 0 && red_at(baked, 2, 0) >= 127);
}
END_TEST

/* The form factor from a point to a parallel rectangle that has a corner above it. */
static double corner_factor(double width, double depth, double height)
{
    const double x = hypot(width, height);
    const double z = hypot(depth, height);
    return (width / x * atan(depth / x) + depth / z * atan(width / z)) / (2 * G_PI);
}

/* A square of 0.2 cells, one over the floor, in one piece and in many. */
START_TEST(a_small_glowing_face_lights_the_floor_without_noise)
{
    g_autoptr(ScLevel) level =
        final_level("ao_rays=8", "'materials': [{'emissive': '#ff8000', 'glow_strength': 100}]");
    put_floor(level, 4);
    put_sheet(level, sc_vec3(-0.1F, 1, -0.1F), sc_vec3(0.2F, 0, 0), sc_vec3(0, 0, 0.2F),
              _i == 0 ? 1 : 12, 1);
    bake(level);
    for (int x = -3; x <= 3; x++) {
        for (int z = -3; z <= 3; z++) {
            const double factor =
                corner_factor(x + 0.1, z + 0.1, 1) - corner_factor(x - 0.1, z + 0.1, 1) -
                corner_factor(x + 0.1, z - 0.1, 1) + corner_factor(x - 0.1, z - 0.1, 1);
            const ScColor found = light_at(level, sc_vec3(x, 0, z), UP);
            ck_assert_double_eq_tol(found.r, 127.5 * 100 * factor, 1 + found.r / 80.0);
            ck_assert_double_eq_tol(found.g, 64 * 100 * factor, 1 + found.g / 80.0);
        }
    }
}
END_TEST

START_TEST(a_flame_glows_too_and_a_wall_stops_it)
{
    g_autoptr(ScLevel) level = final_level(
        "ao_rays=8", "'materials': [{'emissive': '#ffffff', 'glow_strength': 40, 'alpha_mode': "
                     "'blend', 'double_sided': true}]");
    put_floor(level, 6);
    put_sheet(level, sc_vec3(0, 1, -0.5F), sc_vec3(0, 1, 0), sc_vec3(0, 0, 1), 1, 1);
    put_box(level, sc_vec3(1.5F, -1, 0), sc_vec3(0.2F, 6, 20));
    bake(level);
    ck_assert_int_gt(red_at(level, -3, 0), 30);
    ck_assert_int_eq(red_at(level, 3, 0), 0);
}
END_TEST

#define ROOM 8
#define BLUE_SKY "sky_color=#0000ff ground_color=#0000ff min_light=#202020 "

static Survey floor_of_room(const ScLevel *level)
{
    return survey(level, glms_vec3_zero(), sc_vec3(ROOM, 0, ROOM), UP);
}

START_TEST(a_closed_room_has_only_the_minimum_light)
{
    g_autoptr(ScLevel) level = final_level(BLUE_SKY, NULL);
    put_room(level, ROOM, SC_NO_ID, SC_NO_ID);
    bake(level);
    assert_rgb(survey(level, glms_vec3_zero(), glms_vec3_fill(ROOM), ANY).maximum, 16, 16, 16);
    assign(level, BAKE_KEY, "ambient_indoors=true");
    bake(level);
    ck_assert_int_ge(floor_of_room(level).minimum.b, 127);
}
END_TEST

START_TEST(every_preset_keeps_a_closed_room_readable)
{
    g_autoptr(ScLevel) level = final_level("ao_rays=8", NULL);
    put_room(level, ROOM, SC_NO_ID, SC_NO_ID);
    ScBakeSettings *settings = (ScBakeSettings *)sc_record_copy(&sc_level_bake(level)->record);
    ck_assert(sc_preset_apply(_i, level, settings, NULL));
    put(level, SC_RECORD(settings));
    bake(level);
    const Survey floor = floor_of_room(level);
    ck_assert_int_ge(floor.minimum.g, 14);
    ck_assert_int_le(floor.maximum.b, floor.minimum.r + 8);
}
END_TEST

START_TEST(under_and_around_a_roof_there_is_all_the_ambient_light)
{
    g_autoptr(ScLevel) level = final_level(BLUE_SKY, NULL);
    put_floor(level, 20);
    put_box(level, sc_vec3(0, 2, 0), sc_vec3(4, 0.2F, 4));
    bake(level);
    ck_assert_int_ge(survey(level, glms_vec3_fill(-20), glms_vec3_fill(20), ANY).minimum.b, 126);
}
END_TEST

START_TEST(a_small_opening_lets_a_little_in)
{
    g_autoptr(ScLevel) level =
        final_level(BLUE_SKY "min_light=#000000",
                    "'brushes': [{'position': [0, -1, 0], 'size': [22, 5, 8]}, "
                    "{'operation': 'subtract', 'size': [20, 3, 6]}, {'operation': 'subtract', "
                    "'position': [-8, 2, 0], 'size': [2, 3, 2]}]");
    bake(level);
    ck_assert_int_gt(light_at(level, sc_vec3(-8, 0, 0), UP).b, 60);
    ck_assert_int_lt(survey(level, sc_vec3(0, 0, -3), sc_vec3(10, 0, 3), UP).maximum.b, 10);
}
END_TEST

START_TEST(version_1_keeps_its_look)
{
    g_autoptr(ScLevel) level = level_from(
        "'version': 1, 'settings': {'baked_from': 'a'}, 'bake': {'quality': 'final'}, 'lights': "
        "[{'type': 'spot', 'strength': 5}], 'materials': [{'alpha_mode': 'blend', 'emissive': "
        "'#ff0000'}]");
    const ScLight *light = sc_light_cast(sc_level_at(level, SC_KIND_LIGHT, 0));
    ck_assert(light->type == SC_LIGHT_UNKNOWN && light->strength == 1);
    ck_assert(sc_level_bake(level)->ambient_indoors);
    ck_assert_float_eq(sc_level_material(level, 1)->glow_strength, 0);
}
END_TEST

START_TEST(solo_shows_one_light_and_leaves_the_level_alone)
{
    g_autoptr(ScLevel) level =
        level_from("'lights': [{'position': [-4, 1, 0], 'color': '#ff0000', 'falloff_radius': 3}, "
                   "{'position': [4, 1, 0]}], 'light_areas': [{'size': [20, 2, 20], 'bake': "
                   "{'min_light': '#ffffff'}}]");
    assign(level, put_floor(level, 6), "light_frozen=true");
    put_sheet(level, sc_vec3(20, 0, 0), SOUTH, EAST, 1, SC_NO_ID);
    g_autofree char *before = level_text(level);
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    g_array_append_vals(keys, &(ScKey){SC_KIND_LIGHT, 1}, 1);
    g_autoptr(ScLevel) solo = sc_level_solo(level, keys, NULL, NULL);
    assert_rgb(light_at(solo, sc_vec3(-4, 0, 0), UP), 128, 0, 0);
    assert_rgb(survey(solo, sc_vec3(0, 0, -6), sc_vec3(21, 0, 6), UP).maximum, 0, 0, 0);
    g_autofree char *after = level_text(level);
    ck_assert_str_eq(after, before);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_kind_of_light_gives_its_worked_value, 0, 2);
    tcase_add_test(tests, a_temperature_tints_as_a_black_body);
    tcase_add_loop_test(tests, shadows_can_be_turned_off_and_softened, 0, 2);
    tcase_add_test(tests, a_far_caster_shades_a_selection_from_a_directional_light);
    tcase_add_loop_test(tests, a_small_glowing_face_lights_the_floor_without_noise, 0, 2);
    tcase_add_test(tests, a_flame_glows_too_and_a_wall_stops_it);
    tcase_add_test(tests, a_closed_room_has_only_the_minimum_light);
    tcase_add_loop_test(tests, every_preset_keeps_a_closed_room_readable, 0, SC_PRESET_LEVEL_SUN);
    tcase_add_test(tests, under_and_around_a_roof_there_is_all_the_ambient_light);
    tcase_add_test(tests, a_small_opening_lets_a_little_in);
    tcase_add_test(tests, version_1_keeps_its_look);
    tcase_add_test(tests, solo_shows_one_light_and_leaves_the_level_alone);
}
