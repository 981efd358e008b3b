#include "support/support.h"

#include "model/effects/knight.h"
#include "model/effects/playback.h"

static const ScTrailStyle red = {{200, 100, 0}, 100, 600};
static const ScTrailStyle blue = {{0, 0, 255}, 200, 300};
static const ScSurroundings in_daylight = {.ambient = {{1, 0.5F, 1}}};

static ScCharacter *knight;
static ScActor *actor;
static double now;

static const ScEffects *usual_effects(void)
{
    return sc_effects_cast(sc_record_defaults(SC_KIND_EFFECTS));
}

static void set_up(void)
{
    knight = sc_knight_new();
    actor = sc_actor_new(knight, usual_effects(), in_daylight, 0);
    now = 0;
}

static void tear_down(void)
{
    sc_actor_free(actor);
    sc_character_unref(knight);
}

static void step(int frames)
{
    for (int i = 0; i < frames; i++) {
        now += 16;
        sc_actor_step(actor, now);
    }
}

static const ScRibbon *right(void)
{
    return sc_actor_ribbon(actor, SC_SIDE_RIGHT);
}

START_TEST(an_arm_waits_for_a_start_and_the_last_one_counts)
{
    sc_actor_arm(actor, blue);
    sc_actor_arm(actor, red);
    sc_actor_arm(actor, (ScTrailStyle){.alpha = 255});
    step(3);
    ck_assert(!right()->live);
    sc_actor_play(actor, (ScCue){.clip = 1});
    step(1);
    ck_assert_uint_eq(sc_ribbon_pair_count(right()), 1);
    ck_assert(!sc_actor_shows_ribbon(actor, SC_SIDE_RIGHT));
    ck_assert(!sc_actor_is_armed(actor));
    ck_assert(!sc_actor_ribbon(actor, SC_SIDE_LEFT)->live);
    assert_rgb(sc_actor_ribbon_color(actor, SC_SIDE_RIGHT), 200, 50, 0);
}
END_TEST

START_TEST(an_arm_after_the_start_fires_in_that_frame_and_restarts_a_live_trail)
{
    sc_actor_play(actor, sc_pose_cue(SC_POSE_LIGHT));
    step(5);
    ck_assert_uint_eq(sc_ribbon_pair_count(right()), 5);
    sc_actor_play(actor, sc_pose_cue(SC_POSE_PARRY));
    sc_actor_arm(actor, blue);
    step(1);
    ck_assert_uint_eq(sc_ribbon_pair_count(right()), 1);
    ck_assert_int_eq(right()->style.alpha, 200);
}
END_TEST

START_TEST(an_attack_during_an_attack_re_times_it_and_its_arm_waits)
{
    sc_actor_play(actor, sc_pose_cue(SC_POSE_LIGHT));
    step(30);
    sc_actor_play(actor, sc_pose_cue(SC_POSE_CRIT));
    step(30);
    ck_assert_int_eq(sc_animator_pose(sc_actor_animator(actor)), SC_POSE_LIGHT);
    ck_assert_int_eq(right()->fired_at, 16);
    ck_assert(sc_actor_is_armed(actor));
    sc_actor_play(actor, sc_pose_cue(SC_POSE_GUARD));
    step(1);
    assert_rgb(right()->style.color, 0xff, 0x50, 0x40);
}
END_TEST

START_TEST(each_hand_with_a_blade_trails_and_a_hidden_one_ages_unseen)
{
    const ScPart *sword = sc_character_part(knight, knight->blades[SC_SIDE_RIGHT].part);
    const int second = sc_character_add_part(knight, *sword);
    sc_character_move_part(knight, second, SC_ROLE_HAND_L);
    sc_character_offer_blade(knight, second);
    sc_character_part(knight, second)->hidden = true;
    sc_actor_play(actor, sc_pose_cue(SC_POSE_HEAVY));
    step(4);
    ck_assert(sc_actor_shows_ribbon(actor, SC_SIDE_RIGHT));
    ck_assert(!sc_actor_shows_ribbon(actor, SC_SIDE_LEFT));
    sc_character_part(knight, second)->hidden = false;
    ck_assert(sc_actor_shows_ribbon(actor, SC_SIDE_LEFT));
    ck_assert_uint_eq(sc_ribbon_pair_count(sc_actor_ribbon(actor, SC_SIDE_LEFT)), 4);
}
END_TEST

/* The sword's point is at z = 0.98 and the hand at 0, and the hilt is a fifth of that. */
START_TEST(markers_lie_on_the_long_axis)
{
    const ScBlade *blade = &knight->blades[SC_SIDE_RIGHT];
    assert_vec3(blade->markers[SC_MARKER_TIP], -0.29F, 0.8F, 0.98F);
    assert_vec3(blade->markers[SC_MARKER_BASE], -0.29F, 0.8F, 0.196F);
}
END_TEST

START_TEST(hurt_flashes_for_one_frame)
{
    sc_actor_play(actor, sc_pose_cue(SC_POSE_HURT));
    step(1);
    ck_assert(sc_actor_flashes(actor));
    step(1);
    ck_assert(!sc_actor_flashes(actor));
}
END_TEST

START_TEST(the_trails_ambient_eases)
{
    sc_actor_arm(actor, (ScTrailStyle){{255, 255, 255}, 100, 600});
    sc_actor_play(actor, sc_pose_cue(SC_POSE_GUARD));
    sc_actor_move(actor, (ScSurroundings){.ambient = {{0.2F, 0.2F, 0}}});
    step(1);
    ck_assert_int_gt(sc_actor_ribbon_color(actor, SC_SIDE_RIGHT).b, 220);
    step(120);
    assert_rgb(sc_actor_ribbon_color(actor, SC_SIDE_RIGHT), 51, 51, 0);
}
END_TEST

START_TEST(the_same_time_is_the_same_actor_however_it_was_reached)
{
    const ScPlaybackSetup setting = {knight, usual_effects(), in_daylight, 144};
    g_autoptr(ScPlayback) playback = sc_playback_new(setting);
    sc_playback_begin(playback, sc_pose_cue(SC_POSE_HEAVY));
    sc_playback_seek(playback, 300);
    sc_playback_interrupt(playback, sc_pose_cue(SC_POSE_ROLL));
    const double detours[] = {400, 1200, 0};
    vec3s seen[G_N_ELEMENTS(detours)][2];
    for (size_t i = 0; i < G_N_ELEMENTS(detours); i++) {
        sc_playback_seek(playback, detours[i]);
        sc_playback_seek(playback, 503);
        const ScActor *shown = sc_playback_actor(playback);
        seen[i][0] = sc_cloth_point(sc_actor_cloth(shown), SC_CLOTH_PARTICLES - 1);
        seen[i][1] = sc_ribbon_pair(sc_actor_ribbon(shown, SC_SIDE_RIGHT), 3).tip;
        ck_assert_mem_eq(seen[i], seen[0], sizeof seen[0]);
        ck_assert_int_eq(sc_animator_pose(sc_actor_animator(shown)), SC_POSE_ROLL);
        ck_assert_double_eq(sc_playback_time(playback), 500);
    }
}
END_TEST

START_TEST(a_take_outlasts_its_trail)
{
    const ScPlaybackSetup setting = {knight, usual_effects(), in_daylight, _i == 0 ? 30 : 144};
    g_autoptr(ScPlayback) playback = sc_playback_new(setting);
    sc_playback_begin(playback, sc_pose_cue(SC_POSE_CRIT));
    sc_playback_seek(playback, sc_playback_length(playback));
    ck_assert(!sc_actor_ribbon(sc_playback_actor(playback), SC_SIDE_RIGHT)->live);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, an_arm_waits_for_a_start_and_the_last_one_counts);
    tcase_add_test(tests, an_arm_after_the_start_fires_in_that_frame_and_restarts_a_live_trail);
    tcase_add_test(tests, an_attack_during_an_attack_re_times_it_and_its_arm_waits);
    tcase_add_test(tests, each_hand_with_a_blade_trails_and_a_hidden_one_ages_unseen);
    tcase_add_test(tests, markers_lie_on_the_long_axis);
    tcase_add_test(tests, hurt_flashes_for_one_frame);
    tcase_add_test(tests, the_trails_ambient_eases);
    tcase_add_test(tests, the_same_time_is_the_same_actor_however_it_was_reached);
    tcase_add_loop_test(tests, a_take_outlasts_its_trail, 0, 2);
}
