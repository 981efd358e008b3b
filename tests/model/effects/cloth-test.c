/* The knight's cloak. The knight starts at the origin and faces north, so it hangs to the south. */
#include "support/support.h"

#include "model/effects/actor.h"
#include "model/effects/knight.h"

#define HEM (SC_CLOTH_PARTICLES - SC_CLOTH_COLUMNS)

static ScActor *actor_with(const char *cloak)
{
    g_autofree char *members = g_strdup_printf("'effects': {%s}", cloak);
    g_autoptr(ScLevel) level = level_from(members);
    g_autoptr(ScCharacter) knight = sc_knight_new();
    return sc_actor_new(knight, sc_level_effects(level), (ScSurroundings){0}, SC_NO_CLIP);
}

static void step_to(ScActor *actor, double now, vec3s position, float facing)
{
    sc_actor_move(actor, (ScSurroundings){{position, facing}, position.y});
    sc_actor_step(actor, now);
}

static void stand(ScActor *actor, int from, int to)
{
    for (int now = from + 20; now <= to; now += 20)
        sc_actor_step(actor, now);
}

static float worst_strain(const ScActor *actor)
{
    guint count = 0;
    const ScClothLink *links = sc_cloth_links(sc_actor_cloth(actor), &count);
    float worst = 0;
    for (guint i = 0; i < count; i++) {
        const float strain = sc_cloth_strain(sc_actor_cloth(actor), &links[i]);
        worst = strain <= worst ? worst : strain;
    }
    return worst;
}

static vec3s hem_of(const ScActor *actor)
{
    vec3s middle = {0};
    for (guint i = HEM; i < SC_CLOTH_PARTICLES; i++)
        middle = sc_vec3_step(middle, sc_cloth_point(sc_actor_cloth(actor), i), 0.1F);
    return middle;
}

static const char *const cuts[] = {"", "'cloak_stiffness': 0, 'cloak_damping': 0",
                                   "'cloak_length': 2, 'cloak_width': 2, 'cloak_stiffness': 1"};

START_TEST(at_rest_it_stretches_less_than_5_percent_and_keeps_above_the_floor)
{
    g_autoptr(ScActor) actor = actor_with(cuts[_i]);
    stand(actor, 0, 1000);
    ck_assert_float_lt(worst_strain(actor), 0.05);
    for (guint i = 0; i < SC_CLOTH_PARTICLES; i++)
        ck_assert_float_ge(sc_cloth_point(sc_actor_cloth(actor), i).y, 0);
}
END_TEST

/* From a little longer than the way to the floor, to twice that. */
START_TEST(a_long_one_starts_as_a_train_on_the_floor)
{
    g_autofree char *cut = g_strdup_printf("'cloak_length': %de-1", _i);
    g_autoptr(ScActor) actor = actor_with(cut);
    for (int now = 0; now <= 1000; now += 500) {
        ck_assert_float_lt(hem_of(actor).y, 0.05);
        ck_assert_float_gt(hem_of(actor).z, 0.1);
        stand(actor, now, now + 500);
    }
}
END_TEST

/* As at the top of a jump, when a ledge comes under the feet. */
START_TEST(a_floor_that_rises_does_not_throw_it)
{
    g_autoptr(ScActor) actor = actor_with("'cloak_length': 1.5");
    sc_actor_move(actor, (ScSurroundings){.floor = -1});
    stand(actor, 0, 3000);
    ck_assert_float_lt(hem_of(actor).y, -0.5);
    sc_actor_move(actor, (ScSurroundings){0});
    for (int now = 3020; now <= 4000; now += 20) {
        sc_actor_step(actor, now);
        ck_assert_float_lt(hem_of(actor).y, 0.5);
    }
}
END_TEST

START_TEST(a_hard_turn_leaves_it_behind_and_then_it_follows)
{
    g_autoptr(ScActor) actor = actor_with("");
    ck_assert_float_gt(hem_of(actor).z, 0.1);
    for (int now = 10; now <= 120; now += 10)
        step_to(actor, now, glms_vec3_zero(), 1.5F * now);
    ck_assert_float_lt(sc_cloth_point(sc_actor_cloth(actor), 5).z, -0.1);
    ck_assert_float_gt(hem_of(actor).z, 0.05);
    stand(actor, 120, 3000);
    ck_assert_float_lt(hem_of(actor).z, -0.1);
}
END_TEST

/* Sets off north at 4 cells a second, and turns east over the last half. */
static ScActor *run_at(int rate)
{
    ScActor *actor = actor_with("'wind': 2");
    for (int frame = 1; frame <= rate; frame++) {
        const float seconds = (float)frame / rate;
        const float turned = fmaxf(seconds - 0.5F, 0);
        step_to(actor, 1000.0 * frame / rate, sc_vec3(2 * turned * turned, 0, -4 * seconds),
                180 * turned);
    }
    return actor;
}

START_TEST(it_moves_alike_at_30_and_144_frames_a_second)
{
    g_autoptr(ScActor) slow = run_at(30);
    g_autoptr(ScActor) fast = run_at(144);
    ck_assert_float_gt(hem_of(slow).z, -3.6);
    for (guint i = 0; i < SC_CLOTH_PARTICLES; i++)
        ck_assert_float_lt(glms_vec3_distance(sc_cloth_point(sc_actor_cloth(slow), i),
                                              sc_cloth_point(sc_actor_cloth(fast), i)),
                           0.05);
}
END_TEST

START_TEST(a_teleport_or_a_stall_carries_it_along)
{
    g_autoptr(ScActor) actor = actor_with("");
    const vec3s hem = hem_of(actor);
    const vec3s there = _i == 0 ? sc_vec3(300, 40, -70) : sc_vec3(1, 0, 0);
    const int now = _i == 0 ? 20 : 3600 * 1000;
    step_to(actor, now, there, 90);
    const vec3s expected = glms_vec3_add(there, sc_vec3(-hem.z, hem.y, hem.x));
    for (int later = 0; later < 200; later += 20) {
        ck_assert_float_lt(glms_vec3_distance(hem_of(actor), expected), 0.08);
        ck_assert_float_lt(worst_strain(actor), 0.05);
        sc_actor_step(actor, now + later + 20);
    }
}
END_TEST

START_TEST(wind_lifts_it_but_not_through_the_body)
{
    g_autoptr(ScActor) lifted = actor_with("'wind': 10, 'wind_azimuth': 180");
    stand(lifted, 0, 500);
    ck_assert_float_gt(hem_of(lifted).z, 0.7);
    g_autoptr(ScActor) pressed = actor_with("'wind': 10, 'wind_azimuth': 0");
    stand(pressed, 0, 500);
    const guint small_of_the_back = 2 * SC_CLOTH_COLUMNS + 5;
    ck_assert_float_gt(sc_cloth_point(sc_actor_cloth(pressed), small_of_the_back).z, 0.15);
}
END_TEST

START_TEST(after_any_pose_it_hangs_behind_again)
{
    g_autoptr(ScActor) actor = actor_with("");
    sc_actor_play(actor, sc_pose_cue(_i));
    stand(actor, 0, 2800);
    sc_actor_play(actor, sc_pose_cue(SC_POSE_IDLE));
    stand(actor, 2800, 5000);
    ck_assert_float_lt(worst_strain(actor), 0.05);
    ck_assert_float_gt(hem_of(actor).z, 0.1);
    ck_assert_float_lt(hem_of(actor).y, 0.45);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, at_rest_it_stretches_less_than_5_percent_and_keeps_above_the_floor,
                        0, G_N_ELEMENTS(cuts));
    tcase_add_loop_test(tests, a_long_one_starts_as_a_train_on_the_floor, 11, 21);
    tcase_add_test(tests, a_floor_that_rises_does_not_throw_it);
    tcase_add_test(tests, a_hard_turn_leaves_it_behind_and_then_it_follows);
    tcase_add_test(tests, it_moves_alike_at_30_and_144_frames_a_second);
    tcase_add_loop_test(tests, a_teleport_or_a_stall_carries_it_along, 0, 2);
    tcase_add_test(tests, wind_lifts_it_but_not_through_the_body);
    tcase_add_loop_test(tests, after_any_pose_it_hangs_behind_again, SC_POSE_CRIT, SC_POSE_COUNT);
}
