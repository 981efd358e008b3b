#include "model/effects/animator.h"

#include <string.h>

#define CLIP_BLEND_MS 180
#define POSE_BLEND_MS 260

struct ScAnimator {
    /* What showed when the pose began. It fades while the pose grows from nothing. */
    ScPoseLayer left_over;
    const ScRig *rig;
    ScBoneMap map;
    double now;
    int clip;
    double clip_began, blend_began;
    ScPose pose;
    double pose_began;
    ScJoint *joints, *joints_before;
    mat4s *world, *skin;
};

ScAnimator *sc_animator_new(const ScRig *rig, const ScBoneMap *map, int clip)
{
    const guint count = rig->bones->len;
    ScAnimator *animator = g_new(ScAnimator, 1);
    *animator = (ScAnimator){
        .left_over = sc_pose_layer(SC_POSE_IDLE, 0),
        .rig = rig,
        .map = *map,
        .clip = clip,
        .blend_began = -CLIP_BLEND_MS,
        .joints = g_new(ScJoint, count),
        .joints_before = g_new(ScJoint, count),
        .world = g_new(mat4s, count),
        .skin = g_new(mat4s, count),
    };
    sc_animator_step(animator, 0);
    return animator;
}

void sc_animator_free(ScAnimator *animator)
{
    g_free(animator->joints);
    g_free(animator->joints_before);
    g_free(animator->world);
    g_free(animator->skin);
    g_free(animator);
}

void sc_animator_play_clip(ScAnimator *animator, int clip)
{
    memcpy(animator->joints_before, animator->joints, animator->rig->bones->len * sizeof(ScJoint));
    animator->clip = clip;
    animator->clip_began = animator->now;
    animator->blend_began = animator->now;
}

/* Adds `share` of `extra`. Each layer is blended with the identity, since blending two moving poses
 * directly could flip to the other arc midway. */
static void add_layer(ScPoseLayer *layer, const ScPoseLayer *extra, float share)
{
    for (int role = 0; role < SC_ROLE_COUNT; role++) {
        const versors part = sc_turn_mix(glms_quat_identity(), extra->turns[role], share);
        layer->turns[role] = glms_quat_mul(part, layer->turns[role]);
    }
    layer->shift = sc_vec3_step(layer->shift, extra->shift, share);
}

static ScPoseLayer present_layer(const ScAnimator *animator)
{
    const float time = (float)(animator->now - animator->pose_began);
    ScPoseLayer layer = sc_pose_layer(animator->pose, time);
    add_layer(&layer, &animator->left_over, 1 - sc_ease(time / POSE_BLEND_MS));
    return layer;
}

bool sc_animator_play_pose(ScAnimator *animator, ScPose pose)
{
    const bool starts = !sc_pose_is_attack(pose) || !sc_pose_is_attack(sc_animator_pose(animator));
    animator->left_over = present_layer(animator);
    animator->pose_began = animator->now;
    if (starts)
        animator->pose = pose;
    return starts;
}

/* Gives each turn about the character's own, unmoved axes. */
static void make_world_space(ScPoseLayer *layer, const ScBoneMap *map)
{
    versors totals[SC_ROLE_COUNT];
    for (int role = 0; role < SC_ROLE_COUNT; role++) {
        const versors above =
            role == SC_ROLE_HIPS ? glms_quat_identity() : totals[sc_role_parent(role)];
        totals[role] =
            map->bones[role] == SC_NO_BONE ? above : glms_quat_mul(above, layer->turns[role]);
        layer->turns[role] = glms_quat_mul(totals[role], glms_quat_conjugate(above));
    }
}

static void place_bone(ScAnimator *animator, int index, const ScPoseLayer *layer)
{
    const ScBone *bone = sc_rig_bone(animator->rig, index);
    const mat4s parent =
        bone->parent == SC_NO_BONE ? animator->rig->root : animator->world[bone->parent];
    mat4s world = glms_mat4_mul(parent, sc_joint_matrix(&animator->joints[index]));
    for (int role = 0; role < SC_ROLE_COUNT; role++) {
        if (animator->map.bones[role] != index)
            continue;
        vec3s place = glms_vec3(world.col[3]);
        if (role == SC_ROLE_HIPS)
            place = sc_vec3_step(place, layer->shift, bone->bind.m31);
        world = glms_mat4_mul(glms_quat_mat4(layer->turns[role]), world);
        world.col[3] = glms_vec4(place, 1);
    }
    animator->world[index] = world;
    animator->skin[index] = glms_mat4_mul(world, bone->inverse_bind);
}

void sc_animator_step(ScAnimator *animator, double now)
{
    const int count = (int)animator->rig->bones->len;
    animator->now = now;
    sc_rig_sample(animator->rig, animator->clip, now - animator->clip_began, animator->joints);
    const float blend = sc_ease((float)(now - animator->blend_began) / CLIP_BLEND_MS);
    for (int i = 0; blend < 1 && i < count; i++)
        animator->joints[i] =
            sc_joint_mix(&animator->joints_before[i], &animator->joints[i], blend);

    ScPoseLayer layer = present_layer(animator);
    const ScPoseLayer breath = sc_breath_layer(now);
    add_layer(&layer, &breath, 1);
    make_world_space(&layer, &animator->map);
    for (int i = 0; i < count; i++)
        place_bone(animator, i, &layer);
}

int sc_animator_clip(const ScAnimator *animator)
{
    return animator->clip;
}

ScPose sc_animator_pose(const ScAnimator *animator)
{
    const bool over = sc_pose_times(animator->pose).recovery > 0 &&
                      animator->now - animator->pose_began >= sc_pose_length(animator->pose);
    return over ? SC_POSE_IDLE : animator->pose;
}

const mat4s *sc_animator_skin(const ScAnimator *animator)
{
    return animator->skin;
}
