/* Which lights an object gets. What they do to its pixels is in render/fog-test.c. */
#include "support/support.h"

#include "model/object-light.h"

static void assert_rig(const ScLevel *level, ScFogMode mode, const char *wanted)
{
    const ScLightRig rig =
        sc_light_rig(level, (ScColor){0}, &(ScFog){mode}, SC_STEADY_FRAME, glms_vec3_zero());
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < rig.count; i++)
        g_string_append_printf(ids, "%u", rig.lights[i].record.id);
    ck_assert_str_eq(ids->str, wanted);
}

START_TEST(suns_come_first_then_the_lantern_then_the_nearest_up_to_six)
{
    g_autoptr(ScLevel) level =
        level_from("'lights': [{'position': [6, 0, 0]}, {'position': [0, 2, 0]}, {'type': 'spot'},"
                   " {'position': [0, 0, -5]}, {'type': 'negative', 'position': [3, 0, 0]},"
                   " {'position': [7, 0, 0]}, {'position': [4, 0, 0]}, {'position': [1, 0, 0]},"
                   " {'type': 'directional', 'position': [99, 0, 0]}]");
    assert_rig(level, SC_FOG_PIXEL, "982574");
    assert_rig(level, SC_FOG_LANTERN, "908257");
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

void add_tests(TCase *tests)
{
    tcase_add_test(tests, suns_come_first_then_the_lantern_then_the_nearest_up_to_six);
    tcase_add_test(tests, lights_flicker_evenly_and_each_on_its_own);
    tcase_add_test(tests, flicker_needs_something_to_shine_on);
    tcase_add_test(tests, a_colour_is_a_hue_and_an_intensity);
}
