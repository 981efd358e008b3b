/* Light areas: their weights, their own rays, and live light in them. */
#include "scenes.h"

#include "editor/bake/incremental.h"
#include "editor/bake/trace.h"
#include "model/level/bake-fingerprint.h"

#define BAKE_KEY ((ScKey){SC_KIND_BAKE})
#define AREA_KEY ((ScKey){SC_KIND_LIGHT_AREA, 1})

static const char *const methods[] = {"quality=classic", "quality=final",
                                      "quality=final bounces=1"};

/* An open floor whose light is 100. */
static ScLevel *floor_with(const char *method, const char *members)
{
    ScLevel *level = final_level("sky_color=#c8c8c8", members);
    assign(level, BAKE_KEY, method);
    put_floor(level, 8);
    bake(level);
    return level;
}

static int red_at(const ScLevel *level, float x, float z)
{
    return light_at(level, sc_vec3(x, 0, z), UP).r;
}

START_TEST(the_weight_falls_linearly_with_the_distance_from_the_box)
{
    g_autoptr(ScLevel) level = floor_with(
        methods[_i],
        "'light_areas': [{'size': [2, 1, 2], 'blend': 5, 'bake': {'sky_color': '#000000'}}]");
    for (int x = 0; x <= 8; x++)
        ck_assert_int_eq(red_at(level, x, 0), 20 * CLAMP(x - 1, 0, 5));
    ck_assert_int_eq(red_at(level, 3, 3), 57);
}
END_TEST

START_TEST(the_smaller_area_wins_and_starts_from_the_levels_settings)
{
    g_autoptr(ScLevel) level = floor_with(
        "quality=classic",
        "'light_areas': [{'size': [2, 1, 2], 'blend': 2, 'bake': {'min_light': '#f00000'}},"
        " {'size': [10, 1, 10], 'bake': {'sky_color': '#282828'}}]");
    assert_rgb(light_at(level, glms_vec3_zero(), UP), 120, 100, 100);
    assert_rgb(light_at(level, sc_vec3(2, 0, 0), UP), 70, 60, 60);
    ck_assert(red_at(level, 5, 0) == 20 && red_at(level, 6, 0) == 100);
}
END_TEST

START_TEST(an_area_goes_with_its_group_and_its_layer)
{
    g_autoptr(ScLevel) level = floor_with(
        "quality=classic",
        "'layers': [{'exported': false}], 'groups': [{'position': [-4, 0, 0]}, {'copy_of': 1, "
        "'position': [4, 0, 0], 'rotation': [0, 90, 0]}], 'light_areas': [{'parent': 1, 'size': "
        "[4, 1, 1], 'bake': {'sky_color': '#000000'}}, {'layer': 1, 'bake': {'sky_color': "
        "'#000000'}}]");
    ck_assert(red_at(level, -6, 0) == 0 && red_at(level, -4, 2) == 100);
    ck_assert(red_at(level, 6, 0) == 100 && red_at(level, 4, 2) == 0);
    ck_assert_int_eq(red_at(level, 0, 0), 100);
}
END_TEST

static ScLevel *yard_new(const char *method, const char *overrides)
{
    g_autofree char *members = g_strdup_printf(
        "'bake': {'ao_rays': 8}, 'lights': [{'position': [3, 1, 2]}], 'light_areas': [{'position': "
        "[2, -1, 0], 'size': [6, 5, 8], 'bake': {%s}}]",
        overrides);
    ScLevel *level = level_from(members);
    assign(level, BAKE_KEY, method);
    put_floor(level, 5);
    put_box(level, sc_vec3(1.5F, -0.1F, 0.5F), sc_vec3(1.2F, 2, 1.2F));
    bake(level);
    return level;
}

static const char *const traced[][2] = {
    {"'sun_azimuth': 300", "sun_azimuth=300"},
    {"'ao_radius': 0.5", "ao_radius=0.5"},
    {"'point_lights': false", "point_lights=false"},
    {"'quality': 'final', 'bounces': 2", "quality=final bounces=2"},
};

START_TEST(inside_it_is_as_if_the_level_had_those_settings)
{
    g_autoptr(ScLevel) plain = yard_new(methods[_i], "");
    for (size_t i = 0; i < G_N_ELEMENTS(traced); i++) {
        g_autofree char *both = g_strjoin(" ", methods[_i], traced[i][1], NULL);
        g_autoptr(ScLevel) level = yard_new(methods[_i], traced[i][0]);
        g_autoptr(ScLevel) whole = yard_new(both, "");
        for (int x = -4; x <= 4; x++) {
            for (int z = -4; z <= 4; z++)
                ck_assert_int_eq(red_at(level, x, z), red_at(x >= -1 ? whole : plain, x, z));
        }
    }
}
END_TEST

static char *text_with(ScLevel *level, const ScLighting *lighting)
{
    g_autoptr(ScBakeResult) result = sc_lighting_result(lighting, true, 0);
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    sc_edit_set_light(edit, result);
    ck_assert(sc_edit_apply(edit, level, NULL));
    return level_text(level);
}

static ScLighting *traced_lighting(const ScLevel *level)
{
    ScLighting *lighting = sc_lighting_new(level, &(ScBakeOptions){0});
    ck_assert(sc_lighting_trace(lighting, NULL, NULL));
    return lighting;
}

START_TEST(moving_or_recolouring_an_area_takes_no_rays)
{
    g_autoptr(ScLevel) level = yard_new(methods[_i], "'sun_strength': 0");
    ScLighting *before = traced_lighting(level);
    assign(level, AREA_KEY, "position=-1,-1,1 blend=2 bake={\"sky_color\":\"#ff0000\"}");
    ck_assert(sc_bake_is_stale(level));
    g_autoptr(ScLighting) after = sc_lighting_update(before, level, NULL, NULL);
    ck_assert(after->rays == 0 && !after->approximate);
    g_autofree char *text = text_with(level, after);
    g_autoptr(ScLighting) fresh = traced_lighting(level);
    g_autofree char *wanted = text_with(level, fresh);
    ck_assert_str_eq(text, wanted);
}
END_TEST

START_TEST(quick_light_keeps_what_an_areas_own_rays_found)
{
    g_autoptr(ScLevel) level = yard_new("quality=classic", "'sun_azimuth': 300");
    g_autofree char *wanted = level_text(level);
    g_autoptr(ScLighting) after = sc_lighting_update(traced_lighting(level), level, NULL, NULL);
    g_autofree char *text = text_with(level, after);
    ck_assert_str_eq(text, wanted);
    ck_assert(after->approximate);
}
END_TEST

START_TEST(the_file_has_only_the_settings_that_are_named)
{
    g_autoptr(ScLevel) level = level_from("'light_areas': [{'bake': {'bounces': 0, 'mine': 1}}]");
    g_autofree char *text = level_text(level);
    assert_contains(text, "\"bake\": {\"bounces\": 0, \"mine\": 1}");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_level_from("'light_areas': [{'bake': {'bounces': 9}}]", &error));
    assert_error_contains(error, "light_areas[0].bake.bounces: 9 is outside");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_weight_falls_linearly_with_the_distance_from_the_box, 0, 3);
    tcase_add_test(tests, the_smaller_area_wins_and_starts_from_the_levels_settings);
    tcase_add_test(tests, an_area_goes_with_its_group_and_its_layer);
    tcase_add_loop_test(tests, inside_it_is_as_if_the_level_had_those_settings, 0, 3);
    tcase_add_loop_test(tests, moving_or_recolouring_an_area_takes_no_rays, 0, 3);
    tcase_add_test(tests, quick_light_keeps_what_an_areas_own_rays_found);
    tcase_add_test(tests, the_file_has_only_the_settings_that_are_named);
}
