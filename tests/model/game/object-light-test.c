/* Which lights an object gets. What they do to its pixels is in render/fog-test.c. */
#include "support/support.h"

#include "model/game/object-light.h"

static void assert_rig(const ScLevel *level, ScFogMode mode, const char *wanted)
{
    g_autoptr(ScLightIndex) lights = sc_light_index_new();
    sc_light_index_update(lights, level);
    const ScLightRig rig =
        sc_light_rig(lights, (ScColor){0}, &(ScFog){mode}, SC_STEADY_FRAME, glms_vec3_zero());
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < rig.count; i++)
        g_string_append_printf(ids, "%u", rig.lights[i].record.id);
    ck_assert_str_eq(ids->str, wanted);
}

START_TEST(suns_come_first_then_the_lantern_then_the_nearest_up_to_six)
{
    g_autoptr(ScLevel) level =
        level_from("'lights': [{'position': [6, 0, 0]}, {'position': [0, 2, 0]}, {'type': 'laser'},"
                   " {'position': [0, 0, -5]}, {'type': 'negative', 'position': [3, 0, 0]},"
                   " {'position': [7, 0, 0]}, {'position': [4, 0, 0]}, {'position': [1, 0, 0]},"
                   " {'type': 'directional', 'position': [99, 0, 0]}]");
    assert_rig(level, SC_FOG_PIXEL, "982574");
    assert_rig(level, SC_FOG_LANTERN, "908257");
}
END_TEST

/* On whole cells, so that many are equally far. */
static vec3s random_cell(GRand *random)
{
    vec3s cell;
    for (int axis = 0; axis < 3; axis++)
        cell.raw[axis] = g_rand_int_range(random, -4, 5);
    return cell;
}

static guint count_lights_before(const ScLevel *level, const ScLight *light, vec3s place)
{
    const float own = glms_vec3_distance2(light->position, place);
    guint count = 0;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT)); sc_walk_next(&walk);) {
        const float other = glms_vec3_distance2(sc_light_cast(walk.record)->position, place);
        count += other < own || (other == own && walk.record->id < light->record.id);
    }
    return count;
}

START_TEST(the_index_finds_the_nearest_as_lights_are_added_and_moved)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(ScLevel) level = sc_level_new();
    g_autoptr(ScLightIndex) lights = sc_light_index_new();
    for (int step = 0; step < 600; step++) {
        ScLight *light = sc_light_new();
        light->record.id = g_rand_int_range(random, 1, 400);
        light->position = random_cell(random);
        put(level, SC_RECORD(light));
        sc_light_index_update(lights, level);
        const vec3s place = glms_vec3_scale(random_cell(random), 1 + step % 2);
        const ScLightRig rig = sc_light_rig(lights, (ScColor){0}, &(ScFog){0}, 0, place);
        ck_assert_uint_eq(rig.count, MIN(6, sc_level_count(level, SC_KIND_LIGHT)));
        for (guint i = 0; i < rig.count; i++)
            ck_assert_uint_eq(count_lights_before(level, &rig.lights[i], place), i);
    }
}
END_TEST

START_TEST(lights_flicker_evenly_and_each_on_its_own)
{
    const int frames = 2000;
    const ScLight one = {.record.id = 1, .flicker = true};
    const ScLight other = {.record.id = 2, .flicker = true};
    int bright = 0;
    int alike = 0;
    int unchanged = 0;
    for (int frame = 1; frame <= frames; frame++) {
        const float strength = sc_light_flicker(&one, frame);
        ck_assert(strength == 1.5F || strength == 0.5F);
        bright += strength > 1;
        alike += strength == sc_light_flicker(&other, frame);
        unchanged += strength == sc_light_flicker(&one, frame + 1);
    }
    /* Four standard deviations of as many tosses of a coin. */
    ck_assert_float_eq_tol(bright, frames / 2.0, 90);
    ck_assert_float_eq_tol(alike, frames / 2.0, 90);
    ck_assert_float_eq_tol(unchanged, frames / 2.0, 90);
    ck_assert_float_eq(sc_light_flicker(&one, SC_STEADY_FRAME), 1);
    ck_assert_float_eq(sc_light_flicker(&(ScLight){0}, 5), 1);
}
END_TEST

static bool flickers(float distance, bool has_mesh)
{
    g_autoptr(ScLevel) level = level_from("'lights': [{'flicker': true, 'falloff_radius': 5}]");
    ScObject *object = sc_object_new();
    object->mesh = has_mesh ? put_square_mesh(level, 1, SC_NO_ID) : SC_NO_ID;
    object->placed.transform.position.x = distance;
    put(level, SC_RECORD(object));
    return sc_level_has_flicker(level);
}

START_TEST(flicker_needs_something_to_shine_on)
{
    ck_assert(flickers(4.5F, true));
    ck_assert(!flickers(5.5F, true));
    ck_assert(!flickers(1, false));
}
END_TEST

START_TEST(a_colour_is_a_hue_and_an_intensity)
{
    assert_rgb(sc_light_hue((ScColor){51, 17, 0}), 255, 85, 0);
    ck_assert_float_eq_tol(sc_light_intensity((ScColor){51, 17, 0}), 0.4, 1e-6);
    assert_rgb(sc_light_color((ScColor){255, 85, 0}, 1.2F), 153, 51, 0);
    assert_rgb(sc_light_hue((ScColor){0}), 255, 255, 255);
}
END_TEST

START_TEST(the_lantern_takes_nothing_past_its_own_colours)
{
    g_autoptr(ScLevel) level = level_from("'lights': [{'color': '#ff0000'}]");
    g_autoptr(ScLightIndex) lights = sc_light_index_new();
    sc_light_index_update(lights, level);
    const ScFog lantern = {SC_FOG_LANTERN, .start = 4, .end = 12, .amount = 1};
    const ScLightRig rig =
        sc_light_rig(lights, (ScColor){0, 102, 0}, &lantern, SC_STEADY_FRAME, glms_vec3_zero());
    assert_vec3(sc_light_rig_at(&rig, sc_vec3(0, -1, 0), sc_vec3(0, 1, 0)), 2, 1, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_lantern_takes_nothing_past_its_own_colours);
    tcase_add_test(tests, suns_come_first_then_the_lantern_then_the_nearest_up_to_six);
    tcase_add_test(tests, the_index_finds_the_nearest_as_lights_are_added_and_moved);
    tcase_add_test(tests, lights_flicker_evenly_and_each_on_its_own);
    tcase_add_test(tests, flicker_needs_something_to_shine_on);
    tcase_add_test(tests, a_colour_is_a_hue_and_an_intensity);
}
