#include "scenes.h"

#include "editor/bake/probe-bake.h"
#include "editor/bake/probe-placement.h"
#include "model/game/baked-rig.h"
#include "model/level/level-query.h"

#define FLOOR "{'position': [0, -1, 0], 'size': [16, 1, 16], 'max_edge': 4}"
#define NO_SKY "'sky_color': '#000000', 'ground_color': '#000000', 'sun_strength': 0"
#define OWN ((ScScenarioBlend){0})

static ScProbes *probes_of(const ScLevel *level)
{
    g_autoptr(GArray) scenarios = sc_level_scenario_ids(level);
    ScProbes *probes = sc_bake_probes(level, scenarios, NULL, NULL);
    ck_assert_ptr_nonnull(probes);
    return probes;
}

static vec3s light_on(const ScProbes *probes, ScScenarioBlend blend, vec3s point, vec3s normal)
{
    vec3s sides[SC_CUBE_SIDES];
    ck_assert(sc_probes_light_at(probes, blend, point, sides));
    return sc_cube_light(sides, normal);
}

static vec3s position_of(const ScProbes *probes, guint index)
{
    return g_array_index(probes->list, ScProbe, index).position;
}

START_TEST(an_open_floor_gets_a_lattice_with_the_light_of_the_bake)
{
    g_autoptr(ScLevel) level = level_from("'bake': {'ao_amount': 0}, 'brushes': [" FLOOR "]");
    assign(level, (ScKey){SC_KIND_BAKE}, _i == 0 ? "quality=classic" : "quality=final");
    g_autoptr(ScProbes) probes = probes_of(level);
    ck_assert_uint_eq(probes->list->len, 64);
    ck_assert_float_eq_tol(position_of(probes, 0).y, 1, 1e-4F);
    /* The sky's red is 128 and the ground's 64. The sun has 0.8, from the south-east at 45°. */
    const vec3s point = sc_vec3(1, 1, -2);
    ck_assert_float_eq_tol(light_on(probes, OWN, point, UP).r, 128 / 255.0F + 0.8F * 0.707F, 0.01F);
    ck_assert_float_eq_tol(light_on(probes, OWN, point, EAST).r, 96 / 255.0F + 0.8F * 0.5F, 0.01F);
    ck_assert_float_eq_tol(light_on(probes, OWN, point, WEST).r, 96 / 255.0F, 0.01F);
    vec3s sides[SC_CUBE_SIDES];
    ck_assert(sc_probes_light_at(probes, OWN, sc_vec3(0, 30, 0), sides));
    ck_assert(!sc_probes_light_at(probes, OWN, sc_vec3(20, 1, 0), sides));
}
END_TEST

START_TEST(light_stays_on_its_side_of_a_thin_wall)
{
    static const int angles[] = {0, 30, 45, 100};
    const float angle = glm_rad((float)angles[_i]);
    const vec3s across = sc_vec3(cosf(angle), 0, -sinf(angle));
    g_autofree char *members =
        g_strdup_printf("'bake': {" NO_SKY "}, 'lights': [{'position': [1.5, 1, -2], "
                        "'full_radius': 30, 'falloff_radius': 40}], 'brushes': [" FLOOR
                        ", {'size': [0.05, 6, 30], 'rotation': [0, %d, 0], 'max_edge': 8}]",
                        angles[_i]);
    g_autoptr(ScLevel) level = level_from(members);
    g_autoptr(ScProbes) probes = probes_of(level);
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int i = 0; i < 2000; i++) {
        vec3s point = random_point(random, -7, 7);
        point.y = (float)g_rand_double_range(random, 0.1, 2.5);
        const float side = glms_vec3_dot(point, across);
        vec3s sides[SC_CUBE_SIDES];
        ck_assert(sc_probes_light_at(probes, OWN, point, sides));
        float sum = 0;
        for (int each = 0; each < SC_CUBE_SIDES; each++)
            sum += sides[each].r;
        ck_assert_msg(fabsf(side) < 0.04F || (side > 0 ? sum > 0.2F : sum == 0),
                      "%g at %g from the wall", sum, side);
    }
}
END_TEST

START_TEST(each_storey_has_its_own_light)
{
    g_autoptr(ScLevel) level = level_from(
        "'bake': {" NO_SKY "}, 'lights': [{'position': [0, 2, 0], 'falloff_radius': 20}], "
        "'brushes': [" FLOOR ", {'position': [0, 2.2, 0], 'size': [16, 0.05, 16], 'max_edge': 4}]");
    g_autoptr(ScProbes) probes = probes_of(level);
    ck_assert_float_gt(light_on(probes, OWN, sc_vec3(3, 2.1F, 0), WEST).r, 0.1F);
    ck_assert_float_eq(light_on(probes, OWN, sc_vec3(3, 2.3F, 0), WEST).r, 0);
}
END_TEST

START_TEST(none_is_in_a_solid_and_every_floor_is_served)
{
    g_autoptr(ScLevel) level = level_from("'materials': [{'alpha_mode': 'blend'}], "
                                          "'settings': {'probe_spacing': 4}");
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    put_floor(level, 10);
    /* The floor goes on under them. Between two is a passage that the lattice may miss. */
    for (int i = 0; i < 16; i++) {
        const float width = (float)g_rand_double_range(random, 2, 3.8);
        const int row = i / 4;
        const ScId box =
            put_box(level, sc_vec3((float)(i % 4) * 5 - 7.5F, 0, (float)row * 5 - 7.5F),
                    sc_vec3(width, 3, width));
        assign(level, (ScKey){SC_KIND_BRUSH, box}, i % 3 == 0 ? "material=1" : "material=0");
    }
    g_autoptr(ScProbes) probes = sc_probes_place(level, 0, NULL, NULL);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_BRUSH)); sc_walk_next(&walk);) {
        const ScBounds box = sc_bounds_grow(sc_level_bounds_of(level, walk.record), 0.1F);
        for (guint i = 0; i < probes->list->len; i++) {
            const vec3s position = position_of(probes, i);
            ck_assert(!sc_bounds_overlap(box, (ScBounds){position, position}));
        }
    }
    for (int step = -18; step <= 18; step++) {
        for (int passage = -5; passage <= 5; passage += 5) {
            const float along = (float)step / 2;
            ck_assert_float_gt(sc_probes_weight_at(probes, sc_vec3(passage, 1, along)), 0);
            ck_assert_float_gt(sc_probes_weight_at(probes, sc_vec3(along, 1, passage)), 0);
        }
    }
}
END_TEST

START_TEST(a_level_without_floors_has_none)
{
    g_autoptr(ScLevel) level = sc_level_new();
    g_autoptr(ScProbes) probes = probes_of(level);
    vec3s sides[SC_CUBE_SIDES];
    ck_assert_uint_eq(probes->list->len, 0);
    ck_assert(!sc_probes_light_at(probes, OWN, glms_vec3_zero(), sides));
}
END_TEST

static float red_on_object(const ScLevel *level, const ScProbes *probes, ScScenarioBlend blend)
{
    const vec3s place = sc_vec3(0, 1, 0);
    g_autoptr(ScLightIndex) lights = sc_light_index_new();
    sc_light_index_update_for(lights, level, blend);
    ScLightRig rig = sc_light_rig(lights, (ScColor){51}, &(ScFog){0}, SC_STEADY_FRAME, place);
    sc_light_rig_follow_bake(&rig, level, blend, probes, place);
    return sc_light_rig_at(&rig, place, UP).r;
}

START_TEST(an_object_gets_each_light_once)
{
    /* Straight overhead: 0.8 on an object, and half of that in the bake. */
    g_autoptr(ScLevel) level = level_from(
        "'bake': {" NO_SKY "}, 'layers': [{}], 'brushes': [" FLOOR "], 'scenarios': [{'name': "
        "'out', 'layers_off': [1]}, {'name': 'game', 'bake': {'point_lights': false}}], 'lights': "
        "[{'layer': 1, 'position': [0, 50, 0], 'color': '#660000', 'full_radius': 90, "
        "'falloff_radius': 99}]");
    g_autoptr(ScProbes) probes = probes_of(level);
    ck_assert_float_eq_tol(red_on_object(level, NULL, OWN), 0.2F + 0.8F, 0.01F);
    ck_assert_float_eq_tol(red_on_object(level, NULL, (ScScenarioBlend){0, 1, 0.75F}), 0.4F, 0.01F);
    ck_assert_float_eq_tol(red_on_object(level, probes, OWN), 0.4F, 0.01F);
    ck_assert_float_eq_tol(red_on_object(level, probes, (ScScenarioBlend){0, 1, 0.75F}), 0.1F,
                           0.01F);
    ck_assert_float_eq_tol(red_on_object(level, probes, (ScScenarioBlend){2}), 0.8F, 0.01F);
}
END_TEST

START_TEST(only_what_bears_on_them_bakes_them_again)
{
    static const struct {
        ScKey key;
        const char *change;
        bool differ;
    } cases[] = {
        {{SC_KIND_SETTINGS}, "author=Me", false},
        {{SC_KIND_SETTINGS}, "probe_spacing=3", true},
        {{SC_KIND_SCENARIO, 1}, "name=dark", false},
        {{SC_KIND_SCENARIO, 1}, "bake={\"bounces\":1}", true},
        {{SC_KIND_BRUSH, 1}, "light_frozen=true", false},
        {{SC_KIND_BRUSH, 1}, "solid=false", true},
    };
    g_autoptr(ScLevel) before = level_from("'scenarios': [{'name': 'a'}], 'brushes': [" FLOOR "]");
    g_autoptr(ScLevel) now = sc_level_copy(before);
    assign(now, cases[_i].key, cases[_i].change);
    ck_assert_int_eq(sc_probes_may_differ(before, now), cases[_i].differ);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_open_floor_gets_a_lattice_with_the_light_of_the_bake, 0, 2);
    tcase_add_loop_test(tests, light_stays_on_its_side_of_a_thin_wall, 0, 4);
    tcase_add_test(tests, each_storey_has_its_own_light);
    tcase_add_loop_test(tests, none_is_in_a_solid_and_every_floor_is_served, 0, 3);
    tcase_add_loop_test(tests, only_what_bears_on_them_bakes_them_again, 0, 6);
    tcase_add_test(tests, a_level_without_floors_has_none);
    tcase_add_test(tests, an_object_gets_each_light_once);
}
