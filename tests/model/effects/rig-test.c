#include "support/support.h"

#include "model/effects/animator.h"
#include "model/effects/knight.h"

#include <cglm/struct/affine.h>

static ScRig *rig_named(const char *names)
{
    ScRig *rig = sc_rig_new();
    g_auto(GStrv) each = g_strsplit(names, ",", -1);
    for (GStrv name = each; *name != NULL; name++)
        sc_rig_add_bone(rig, *name, SC_NO_BONE, sc_joint_at(glms_vec3_zero()));
    return rig;
}

START_TEST(a_clip_is_interpolated_and_loops)
{
    g_autoptr(ScRig) rig = rig_named("only");
    const ScKeyframe keys[] = {{100, {0}}, {200, {2, 0, 0}}, {600, {2, 8, 0}}};
    sc_rig_add_track(rig, sc_rig_add_clip(rig, "Slide", 1000),
                     (ScTrack){0, SC_CHANNEL_POSITION, g_bytes_new(keys, sizeof keys)});
    const float expected[][3] = {{0, 0, 0}, {150, 1, 0}, {300, 2, 2}, {900, 2, 8}, {1150, 1, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        ScJoint joint;
        sc_rig_sample(rig, 0, expected[i][0], &joint);
        assert_vec3(joint.position, expected[i][1], expected[i][2], 0);
    }
}
END_TEST

/* Each lists hips, spine, chest, head, both upper arms and the left forearm, and then decoys. */
static const char *const conventions[] = {
    "mixamorig:Hips,mixamorig:Spine,mixamorig:Spine2,mixamorig:Head,mixamorig:LeftArm,"
    "mixamorig:RightArm,mixamorig:LeftForeArm,mixamorig:Spine1,mixamorig:LeftShoulder",
    "pelvis,spine_01,spine_03,head,upperarm_l,upperarm_r,lowerarm_l,upperarm_twist_01_l,spine_02",
    "Bip01 Pelvis,Bip01 Spine,Bip01 Spine1,Bip01 Head,Bip01 L UpperArm,Bip01 R UpperArm,"
    "Bip01 L Forearm,Bip01",
    "J_Bip_C_Hips,J_Bip_C_Spine,J_Bip_C_UpperChest,J_Bip_C_Head,J_Bip_L_UpperArm,"
    "J_Bip_R_UpperArm,J_Bip_L_LowerArm,J_Bip_C_Chest",
    "DEF-spine,DEF-spine.001,DEF-spine.003,DEF-spine.006,DEF-upper_arm.L,DEF-upper_arm.R,"
    "DEF-forearm.L,DEF-upper_arm.L.001,elbowIK.L",
};

START_TEST(bones_are_found_by_their_usual_names)
{
    g_autoptr(ScRig) rig = rig_named(conventions[_i]);
    const ScBoneMap map = sc_bone_map_guess(rig);
    for (int role = 0; role <= SC_ROLE_FOREARM_L; role++)
        ck_assert_int_eq(map.bones[role], role);
    ck_assert_int_eq(map.bones[SC_ROLE_FOREARM_R], SC_NO_BONE);
    ck_assert(sc_bone_map_check(&map, NULL));
}
END_TEST

START_TEST(missing_bones_are_named)
{
    g_autoptr(ScRig) rig = rig_named("Hips,arm.L,Tail");
    const ScBoneMap map = sc_bone_map_guess(rig);
    g_autoptr(GError) error = NULL;
    ck_assert(!sc_bone_map_check(&map, &error));
    assert_error_contains(error, "for: Chest, Right upper arm");
}
END_TEST

START_TEST(the_attack_curve_dips_crosses_overshoots_and_rests)
{
    const ScPoseTimes times = {200, 100, 400};
    ck_assert_float_eq(sc_attack_curve(times, 0), 0);
    ck_assert_float_eq_tol(sc_attack_curve(times, 100), -0.5, 1e-5);
    ck_assert_float_eq_tol(sc_attack_curve(times, 200), -1, 1e-5);
    ck_assert_float_gt(sc_attack_curve(times, 250), 0);
    ck_assert_float_gt(sc_attack_curve(times, 300), 1);
    ck_assert_float_eq_tol(sc_attack_curve(times, 700), 0, 1e-5);
}
END_TEST

/* Of two points by each bone, in the millisecond up to `now`. */
static float furthest_move(ScAnimator *animator, const ScRig *rig, double now)
{
    g_autofree mat4s *before =
        g_memdup2(sc_animator_skin(animator), rig->bones->len * sizeof(mat4s));
    sc_animator_step(animator, now);
    float furthest = 0;
    for (guint i = 0; i < 2 * rig->bones->len; i++) {
        const vec3s point = sc_matrix_point(&sc_rig_bone(rig, (int)i / 2)->bind,
                                            i % 2 ? sc_vec3(0.2F, 0, 0) : sc_vec3(0, 0, 0.2F));
        const vec3s after = sc_matrix_point(&sc_animator_skin(animator)[i / 2], point);
        furthest =
            fmaxf(furthest, glms_vec3_distance(sc_matrix_point(&before[i / 2], point), after));
    }
    return furthest;
}

/* The fastest strike moves a hand some 3 cm in a millisecond. A snap would be tens of them. */
START_TEST(nothing_snaps_whatever_interrupts_what)
{
    g_autoptr(ScCharacter) knight = sc_knight_new();
    g_autoptr(ScAnimator) animator = sc_animator_new(knight->rig, &knight->map, 0);
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int now = 1; now < 12000; now++) {
        if (g_rand_int_range(random, 0, 200) == 0)
            sc_animator_play_pose(animator, g_rand_int_range(random, 0, SC_POSE_COUNT));
        if (g_rand_int_range(random, 0, 600) == 0)
            sc_animator_play_clip(animator, g_rand_int_range(random, 0, 3));
        const float move = furthest_move(animator, knight->rig, now);
        if (!(move < 0.05F))
            ck_abort_msg("a bone jumped by %g at %d ms", move, now);
    }
}
END_TEST

START_TEST(timed_poses_end_at_rest_and_held_ones_stay)
{
    g_autoptr(ScCharacter) knight = sc_knight_new();
    g_autoptr(ScAnimator) posed = sc_animator_new(knight->rig, &knight->map, 0);
    g_autoptr(ScAnimator) idle = sc_animator_new(knight->rig, &knight->map, 0);
    sc_animator_play_pose(posed, _i);
    sc_animator_step(posed, 5000);
    sc_animator_step(idle, 5000);
    const vec3s hand = glms_vec3(sc_rig_bone(knight->rig, SC_ROLE_HAND_L)->bind.col[3]);
    const float apart =
        glms_vec3_distance(sc_matrix_point(&sc_animator_skin(posed)[SC_ROLE_HAND_L], hand),
                           sc_matrix_point(&sc_animator_skin(idle)[SC_ROLE_HAND_L], hand));
    const bool stays = _i == SC_POSE_GUARD || _i == SC_POSE_DEATH;
    ck_assert_int_eq(sc_animator_pose(posed), stays ? _i : SC_POSE_IDLE);
    ck_assert(stays ? apart > 0.2F : apart < 1e-4F);
}
END_TEST

/* The same bones in centimetres, with axes that point anywhere. */
START_TEST(a_pose_is_the_same_whatever_the_rigs_units_and_axes)
{
    g_autoptr(ScCharacter) knight = sc_knight_new();
    g_autoptr(ScRig) other = sc_rig_new();
    sc_rig_set_root(other, glms_scale_make(glms_vec3_fill(0.01F)));
    for (int i = 0; i < SC_ROLE_COUNT; i++) {
        const ScBone *bone = sc_rig_bone(knight->rig, i);
        const mat4s to_parent =
            i == 0 ? glms_mat4_inv(other->root) : sc_rig_bone(other, bone->parent)->inverse_bind;
        ScJoint rest = sc_joint_at(sc_matrix_point(&to_parent, glms_vec3(bone->bind.col[3])));
        rest.rotation = glms_quat(1.0F + i, 1, i, 2);
        sc_rig_add_bone(other, bone->name, bone->parent, rest);
    }
    vec3s tips[2];
    for (int i = 0; i < 2; i++) {
        g_autoptr(ScAnimator) animator =
            sc_animator_new(i == 0 ? knight->rig : other, &knight->map, SC_NO_CLIP);
        sc_animator_play_pose(animator, SC_POSE_HEAVY);
        sc_animator_step(animator, 350);
        tips[i] = sc_matrix_point(&sc_animator_skin(animator)[SC_ROLE_HAND_R],
                                  sc_vec3(-0.29F, 0.8F, 0.98F));
    }
    ck_assert_float_gt(tips[0].y, 1.8);
    assert_vec3(tips[1], tips[0].x, tips[0].y, tips[0].z);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_clip_is_interpolated_and_loops);
    tcase_add_loop_test(tests, bones_are_found_by_their_usual_names, 0, G_N_ELEMENTS(conventions));
    tcase_add_test(tests, missing_bones_are_named);
    tcase_add_test(tests, the_attack_curve_dips_crosses_overshoots_and_rests);
    tcase_add_test(tests, nothing_snaps_whatever_interrupts_what);
    tcase_add_loop_test(tests, timed_poses_end_at_rest_and_held_ones_stay, 0, SC_POSE_COUNT);
    tcase_add_test(tests, a_pose_is_the_same_whatever_the_rigs_units_and_axes);
}
