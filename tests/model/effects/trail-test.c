#include "support/support.h"

#include "model/effects/trail.h"
#include "model/file/json.h"

#define CASE_COUNT 8

static int member(json_object *object, const char *key)
{
    return json_object_get_int(json_object_object_get(object, key));
}

/* Each sample lies at an X that is its own number. */
static void check_frame(ScRibbon *ribbon, json_object *frame, int index)
{
    const int now = json_object_get_int(json_object_array_get_idx(frame, 0));
    sc_ribbon_step(ribbon, now, sc_vec3(2 * index, 0, 0), sc_vec3(2 * index + 1, 0, 0));
    const guint pairs = sc_ribbon_pair_count(ribbon);
    g_autoptr(GString) got = g_string_new(NULL);
    g_string_printf(got, "[%d", now);
    if (ribbon->live) {
        const ScRibbonPair oldest = sc_ribbon_pair(ribbon, 0);
        const ScRibbonPair newest = sc_ribbon_pair(ribbon, pairs - 1);
        g_string_append_printf(got, ",%u,%d,%d,%g,%g,%g,%g", pairs, oldest.alpha, newest.alpha,
                               oldest.base.x, oldest.tip.x, newest.base.x, newest.tip.x);
    }
    g_string_append_c(got, ']');
    ck_assert_str_eq(got->str, json_object_to_json_string_ext(frame, JSON_C_TO_STRING_PLAIN));
}

START_TEST(every_frame_is_as_the_vectors_say)
{
    g_autofree char *path = source_path("tests/data/trail-vectors.json");
    g_autoptr(json_object) vectors = json_object_from_file(path);
    json_object *cases = json_object_object_get(vectors, "cases");
    ck_assert_uint_eq(json_object_array_length(cases), CASE_COUNT);
    json_object *given = json_object_array_get_idx(cases, _i);
    json_object *frames = json_object_object_get(given, "frames");
    ScRibbon ribbon;
    sc_ribbon_fire(&ribbon,
                   (ScTrailStyle){.alpha = member(given, "alpha"),
                                  .duration = member(given, "duration_ms"),
                                  .legacy_ring = member(given, "legacy_ring")},
                   0);
    ck_assert_uint_gt(json_object_array_length(frames), 1);
    for (size_t i = 0; i < json_object_array_length(frames); i++)
        check_frame(&ribbon, json_object_array_get_idx(frames, i), (int)i);
}
END_TEST

START_TEST(indoors_no_channel_passes_96)
{
    assert_vec3(sc_trail_ambient_indoors((ScColor){192, 96, 48}), 96 / 255.0F, 48 / 255.0F,
                24 / 255.0F);
    assert_vec3(sc_trail_ambient_indoors((ScColor){51, 0, 85}), 0.2F, 0, 1 / 3.0F);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_frame_is_as_the_vectors_say, 0, CASE_COUNT);
    tcase_add_test(tests, indoors_no_channel_passes_96);
}
