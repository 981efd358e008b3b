/* What an edit makes stale, and the rays that it takes to follow it. */
#include "yard.h"

#include "editor/bake/incremental.h"
#include "editor/bake/trace.h"
#include "model/level/level-query.h"

/* Returns the rays that following a change took, and whether the result is that of a fresh bake. */
static size_t follow(const char *method, ScKey key, const char *change, bool *exact)
{
    g_autoptr(ScLevel) level = yard_new(method);
    ScLighting *before = sc_lighting_new(level, &(ScBakeOptions){0});
    ck_assert(sc_lighting_trace(before, NULL, NULL));
    assign(level, key, change);
    g_autoptr(ScLighting) after = sc_lighting_update(before, level, NULL, NULL);
    g_autoptr(ScBakeResult) result = sc_lighting_result(after, true, 0);
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    sc_edit_set_light(edit, result);
    ck_assert(sc_edit_apply(edit, level, NULL));
    g_autofree char *text = level_text(level);
    g_autofree char *fresh = fresh_text(level);
    *exact = g_str_equal(text, fresh);
    ck_assert(*exact || after->approximate);
    return after->rays;
}

START_TEST(a_colour_takes_no_rays)
{
    bool exact;
    ck_assert_uint_eq(follow(methods[_i], BAKE_KEY,
                             "sun_color=#ff4000 sun_strength=1.3 sky_color=#204060 "
                             "ground_color=#808000 min_light=#200000",
                             &exact),
                      0);
    ck_assert(exact);
}
END_TEST

/* The floor has 289 vertices, and each box 32 at the most. */
START_TEST(the_sun_takes_a_ray_a_vertex_and_the_rest_only_their_surroundings)
{
    bool exact;
    ck_assert_uint_le(follow(methods[_i], BAKE_KEY, "sun_azimuth=20", &exact), 289 + BOXES * 32);
    ck_assert_int_eq(exact, _i == 0);
    /* At most 7 by 7 of the floor's vertices are in reach, and half of those of the boxes face it.
     */
    ck_assert_uint_le(follow(methods[_i], LAMP_KEY, "position=-3.5,1,-4", &exact), 49 + BOXES * 16);
    ck_assert_int_eq(exact, _i == 0);
    ck_assert_uint_lt(follow(methods[_i], BOX_KEY, "position=-6.5,-0.1,-6", &exact), 289 * 8 / 2);
    ck_assert_int_eq(exact, _i == 0);
}
END_TEST

/* Rounding leaves some corners of a turned tile a hair outside the box around it. */
START_TEST(switching_lamps_off_reaches_the_outermost_vertices)
{
    g_autoptr(ScLevel) level = level_from("'lights': [{'position': [0, 3, 0], 'full_radius': 50, "
                                          "'falloff_radius': 60}]");
    assign(level, BAKE_KEY, DARK "quality=classic");
    const ScKey floor = put_floor(level, 1);
    for (int angle = 1; angle < 90; angle += 4) {
        g_autofree char *place = g_strdup_printf("position=1.3,0,0.7 rotation=0,%d,0", angle);
        assign(level, floor, place);
        assign(level, BAKE_KEY, "point_lights=true");
        ScLighting *lit = sc_lighting_new(level, &(ScBakeOptions){0});
        ck_assert(sc_lighting_trace(lit, NULL, NULL));
        assign(level, BAKE_KEY, "point_lights=false");
        g_autoptr(ScLighting) dark = sc_lighting_update(lit, level, NULL, NULL);
        for (size_t i = 0; i < dark->vertices; i++)
            ck_assert_msg(glms_vec3_eq(dark->terms[i].lamps.steady, 0), "at %d degrees", angle);
    }
}
END_TEST

/* The boxes are moved, resized and removed in turn, so the ray scene gets layers and the arrays
 * gaps. With 16 rays or fewer, a classic retrace has those of a bake. */
START_TEST(many_quick_updates_equal_a_classic_bake)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(ScLevel) level =
        level_from("'bake': {'ao_rays': 8}, 'lights': [{'position': [0, 3, 0]}]");
    put_floor(level, 8);
    for (int i = 0; i < BOXES; i++)
        put_box(level, sc_vec3(2 * i, 0, 0), glms_vec3_one());
    g_autoptr(ScLighting) lighting = NULL;
    for (int step = 0; step < RANDOM_STEPS; step++) {
        const vec3s at = random_point(random, -5, 5);
        const vec3s size = random_point(random, 0.5, 6);
        const ScKey key = sc_record_key(sc_level_at(level, SC_KIND_BRUSH, step % BOXES));
        g_autofree char *place = g_strdup_printf("position=%g,%g,%g size=%g,%g,%g", at.x, at.y / 4,
                                                 at.z, size.x, size.y, size.z);
        assign(level, key, place);
        if (step % 7 == 0) {
            sc_record_unref(sc_level_swap(level, key, NULL));
            put_box(level, at, glms_vec3_one());
        }
        lighting = sc_lighting_update(lighting, level, NULL, NULL);
        g_autoptr(ScBakeResult) quick = sc_lighting_result(lighting, false, 0);
        g_autoptr(ScBakeResult) fresh = sc_bake(level, NULL, NULL, NULL);
        ck_assert_uint_eq(quick->count, fresh->count);
        for (guint i = 0; i < fresh->count; i++)
            ck_assert_msg(g_bytes_equal(quick->tiles[i].light, fresh->tiles[i].light),
                          "step %d, tile %u", step, i);
    }
}
END_TEST

/* The floor has 4,225 vertices. About 50 are near the one that rises, and each takes 9 rays. */
START_TEST(a_small_change_to_a_large_mesh_takes_few_rays)
{
    g_autoptr(ScLevel) level = level_from("'bake': {'ao_rays': 8, 'ao_radius': 1.5}");
    const ScKey floor = put_floor(level, 32);
    g_autoptr(ScLighting) lighting = sc_lighting_update(NULL, level, NULL, NULL);
    const ScMesh *flat = sc_level_mesh_of(level, sc_level_find(level, floor));
    const size_t size = g_bytes_get_size(flat->positions);
    vec3s *positions = g_memdup2(flat->data.positions, size);
    positions[flat->data.vertex_count / 2].y = 2;
    ScMesh *raised = (ScMesh *)sc_record_copy(&flat->record);
    sc_bytes_take(&raised->positions, g_bytes_new_take(positions, size));
    put(level, SC_RECORD(raised));
    lighting = sc_lighting_update(lighting, level, NULL, NULL);
    ck_assert_uint_lt(lighting->rays, 500);
    g_autoptr(ScBakeResult) quick = sc_lighting_result(lighting, false, 0);
    g_autoptr(ScBakeResult) fresh = sc_bake(level, NULL, NULL, NULL);
    ck_assert(g_bytes_equal(quick->tiles[0].light, fresh->tiles[0].light));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_colour_takes_no_rays, 0, METHOD_COUNT);
    tcase_add_loop_test(tests, the_sun_takes_a_ray_a_vertex_and_the_rest_only_their_surroundings, 0,
                        METHOD_COUNT);
    tcase_add_test(tests, switching_lamps_off_reaches_the_outermost_vertices);
    tcase_add_loop_test(tests, many_quick_updates_equal_a_classic_bake, 0, 2);
    tcase_add_test(tests, a_small_change_to_a_large_mesh_takes_few_rays);
}
