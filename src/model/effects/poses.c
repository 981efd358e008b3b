#include "model/effects/poses.h"

#include <glib/gi18n.h>

#define OVERSHOOT 1.15F
#define BREATH_MS 3200

typedef enum {
    END,
    PITCH, /* about X: tips the trunk forward, and swings a hanging limb back */
    YAW,   /* about Y: turns to the left */
    BANK,  /* about Z: swings a hanging limb to the left */
    RISE,  /* these two move the hips, in hundredths of their height */
    LUNGE,
} Motion;

/* The amount is the sum of three terms, in degrees. A role's rows apply in their order. */
typedef struct {
    ScBoneRole role;
    Motion motion;
    float held;   /* eased in by the wind-up, and out by the recovery */
    float swung;  /* times the attack curve */
    float driven; /* reached in the active time, and kept: whole turns, unless the pose stays */
} Move;

/* clang-format off */
/* Bends both legs so that the feet stay on the ground. */
#define CROUCH(degrees, drop)                                                                      \
    {SC_ROLE_HIPS, RISE, -(drop)},                                                                 \
    {SC_ROLE_THIGH_L, PITCH, -(degrees) - 12}, {SC_ROLE_SHIN_L, PITCH, 2 * (degrees)},             \
    {SC_ROLE_FOOT_L, PITCH, 12 - (degrees)}, {SC_ROLE_THIGH_L, BANK, 6},                           \
    {SC_ROLE_THIGH_R, PITCH, 14 - (degrees)}, {SC_ROLE_SHIN_R, PITCH, 2 * (degrees)},              \
    {SC_ROLE_FOOT_R, PITCH, -14 - (degrees)}, {SC_ROLE_THIGH_R, BANK, -6}

static const Move none[] = {{0}};
static const Move breath[] = {
    {SC_ROLE_CHEST, PITCH, -2}, {SC_ROLE_HEAD, PITCH, 1.5F},
    {SC_ROLE_ARM_L, BANK, 1.5F}, {SC_ROLE_ARM_R, BANK, -1.5F}, {0},
};
static const Move guard[] = {
    CROUCH(20, 8), {SC_ROLE_SPINE, PITCH, 8}, {SC_ROLE_CHEST, YAW, -20}, {SC_ROLE_HEAD, YAW, 20},
    {SC_ROLE_ARM_L, YAW, -62}, {SC_ROLE_ARM_L, PITCH, -45}, {SC_ROLE_FOREARM_L, PITCH, -30},
    {SC_ROLE_ARM_R, PITCH, 10}, {SC_ROLE_FOREARM_R, PITCH, -50}, {0},
};
static const Move light[] = {
    CROUCH(12, 4), {SC_ROLE_HIPS, LUNGE, 3, 7}, {SC_ROLE_SPINE, YAW, 0, 14},
    {SC_ROLE_CHEST, YAW, 0, 24}, {SC_ROLE_HEAD, YAW, 0, -30},
    {SC_ROLE_ARM_R, PITCH, -74, 26}, {SC_ROLE_ARM_R, YAW, -8, 52},
    {SC_ROLE_FOREARM_R, PITCH, 10, 12}, {SC_ROLE_HAND_R, PITCH, 62},
    {SC_ROLE_ARM_L, PITCH, 5, 20}, {0},
};
static const Move heavy[] = {
    CROUCH(16, 6), {SC_ROLE_HIPS, LUNGE, 4, 12}, {SC_ROLE_SPINE, PITCH, 5, 12},
    {SC_ROLE_CHEST, PITCH, 3, 10}, {SC_ROLE_CHEST, YAW, 0, 20}, {SC_ROLE_HEAD, PITCH, -5, -14},
    {SC_ROLE_ARM_R, PITCH, -100, 48}, {SC_ROLE_ARM_R, BANK, 8}, {SC_ROLE_FOREARM_R, PITCH, -2, 22},
    {SC_ROLE_HAND_R, PITCH, 48, 18}, {SC_ROLE_ARM_L, PITCH, -5, 30}, {SC_ROLE_ARM_L, BANK, 15}, {0},
};
static const Move crit[] = {
    CROUCH(22, 10), {SC_ROLE_HIPS, LUNGE, 10, 22}, {SC_ROLE_HIPS, YAW, 0, -18},
    {SC_ROLE_SPINE, PITCH, 6, -12}, {SC_ROLE_CHEST, YAW, 0, -32}, {SC_ROLE_HEAD, YAW, 0, 35},
    {SC_ROLE_ARM_R, PITCH, -80, -44}, {SC_ROLE_ARM_R, YAW, 0, -58},
    {SC_ROLE_FOREARM_R, PITCH, 12, 10}, {SC_ROLE_HAND_R, PITCH, 66},
    {SC_ROLE_ARM_L, BANK, 35, 20}, {0},
};
static const Move roll[] = {
    {SC_ROLE_HIPS, PITCH, 10, 0, 360}, {SC_ROLE_HIPS, RISE, -42}, {SC_ROLE_SPINE, PITCH, 40},
    {SC_ROLE_CHEST, PITCH, 35}, {SC_ROLE_HEAD, PITCH, 30},
    {SC_ROLE_THIGH_L, PITCH, -80}, {SC_ROLE_SHIN_L, PITCH, 115},
    {SC_ROLE_THIGH_R, PITCH, -75}, {SC_ROLE_SHIN_R, PITCH, 115},
    {SC_ROLE_ARM_L, PITCH, -45}, {SC_ROLE_ARM_R, PITCH, -45}, {SC_ROLE_HAND_R, YAW, -80}, {0},
};
static const Move parry[] = {
    CROUCH(14, 5), {SC_ROLE_HIPS, LUNGE, -5}, {SC_ROLE_CHEST, YAW, 12, -10},
    {SC_ROLE_ARM_R, PITCH, -60}, {SC_ROLE_ARM_R, YAW, 15, -18}, {SC_ROLE_FOREARM_R, PITCH, -20},
    {SC_ROLE_FOREARM_R, BANK, 10}, {SC_ROLE_HAND_R, YAW, 55, -20}, {0},
};
static const Move hurt[] = {
    CROUCH(10, 3), {SC_ROLE_HIPS, LUNGE, -14}, {SC_ROLE_SPINE, PITCH, -12},
    {SC_ROLE_CHEST, PITCH, -12}, {SC_ROLE_CHEST, YAW, 12}, {SC_ROLE_HEAD, PITCH, -16},
    {SC_ROLE_ARM_L, BANK, 30}, {SC_ROLE_ARM_R, BANK, -30}, {0},
};
static const Move death[] = {
    {SC_ROLE_HIPS, PITCH, 0, 0, 88}, {SC_ROLE_HIPS, RISE, -22, 0, -58},
    {SC_ROLE_HIPS, LUNGE, 0, 0, 60}, {SC_ROLE_SPINE, PITCH, 18, 0, -18},
    {SC_ROLE_HEAD, PITCH, 25, 0, -30}, {SC_ROLE_HEAD, YAW, 0, 0, 60},
    {SC_ROLE_THIGH_L, PITCH, -38, 0, 32}, {SC_ROLE_SHIN_L, PITCH, 76, 0, -55},
    {SC_ROLE_THIGH_R, PITCH, -38, 0, 36}, {SC_ROLE_SHIN_R, PITCH, 76, 0, -70},
    {SC_ROLE_ARM_L, BANK, 10, 0, 25}, {SC_ROLE_ARM_R, BANK, -10, 0, -85},
    {SC_ROLE_FOREARM_L, PITCH, 25}, {SC_ROLE_FOREARM_R, PITCH, 25}, {SC_ROLE_HAND_R, YAW, -85}, {0},
};
static const Move spin[] = {
    CROUCH(14, 5), {SC_ROLE_HIPS, YAW, 0, 0, 1440}, {SC_ROLE_CHEST, YAW, 0, 18},
    {SC_ROLE_ARM_R, PITCH, -68}, {SC_ROLE_ARM_R, YAW, -65, 10}, {SC_ROLE_FOREARM_R, PITCH, 22},
    {SC_ROLE_HAND_R, PITCH, 60}, {SC_ROLE_ARM_L, BANK, 45}, {0},
};
/* clang-format on */

static const struct {
    const char *name, *label;
    ScPoseTimes times;
    const Move *moves;
    bool attack;
} poses[SC_POSE_COUNT] = {
    {"idle", NC_("pose", "Idle"), {200, 0, 0}, none},
    {"guard", NC_("pose", "Guard"), {220, 0, 0}, guard},
    {"light", NC_("pose", "Light"), {170, 160, 320}, light, true},
    {"heavy", NC_("pose", "Heavy"), {330, 220, 450}, heavy, true},
    {"crit", NC_("pose", "Crit"), {360, 240, 520}, crit, true},
    {"roll", NC_("pose", "Roll"), {160, 520, 220}, roll},
    {"parry", NC_("pose", "Parry"), {130, 130, 280}, parry},
    {"hurt", NC_("pose", "Hurt"), {100, 60, 340}, hurt},
    {"death", NC_("pose", "Death"), {420, 600, 0}, death},
    {"spin", NC_("pose", "Spin"), {250, 2100, 350}, spin, true},
};

const char *sc_pose_name(ScPose pose)
{
    return poses[pose].name;
}

const char *sc_pose_label(ScPose pose)
{
    return g_dpgettext2(NULL, "pose", poses[pose].label);
}

bool sc_pose_from_name(const char *name, ScPose *pose)
{
    for (ScPose each = 0; each < SC_POSE_COUNT; each++) {
        if (g_ascii_strcasecmp(name, poses[each].name) == 0) {
            *pose = each;
            return true;
        }
    }
    return false;
}

bool sc_pose_is_attack(ScPose pose)
{
    return poses[pose].attack;
}

ScPoseTimes sc_pose_times(ScPose pose)
{
    return poses[pose].times;
}

float sc_pose_length(ScPose pose)
{
    const ScPoseTimes times = poses[pose].times;
    return times.wind_up + times.active + times.recovery;
}

/* The eased progress of the wind-up, active and recovery phases. One of zero length never
 * begins. */
static ScPoseTimes progress(ScPoseTimes times, float time)
{
    const float since_wound = time - times.wind_up;
    return (ScPoseTimes){
        sc_ease(time / times.wind_up),
        times.active > 0 ? sc_ease(since_wound / times.active) : 0,
        times.recovery > 0 ? sc_ease((since_wound - times.active) / times.recovery) : 0,
    };
}

float sc_attack_curve(ScPoseTimes times, float time)
{
    const ScPoseTimes done = progress(times, time);
    return -done.wind_up + (1 + OVERSHOOT) * done.active - OVERSHOOT * done.recovery;
}

static ScPoseLayer layer_of(const Move *moves, float held, float swung, float driven)
{
    ScPoseLayer layer = {0};
    glms_quat_identity_array(layer.turns, SC_ROLE_COUNT);
    for (const Move *move = moves; move->motion != END; move++) {
        const float amount = move->held * held + move->swung * swung + move->driven * driven;
        if (move->motion >= RISE) {
            layer.shift.raw[move->motion == RISE ? 1 : 2] += amount / 100;
            continue;
        }
        vec3s axis = {0};
        axis.raw[move->motion - PITCH] = 1;
        layer.turns[move->role] =
            glms_quat_mul(glms_quatv(glm_rad(amount), axis), layer.turns[move->role]);
    }
    return layer;
}

ScPoseLayer sc_pose_layer(ScPose pose, float time)
{
    const ScPoseTimes done = progress(poses[pose].times, time);
    return layer_of(poses[pose].moves, done.wind_up - done.recovery,
                    sc_attack_curve(poses[pose].times, time), done.active);
}

ScPoseLayer sc_breath_layer(double time)
{
    return layer_of(breath, (float)sin(2 * G_PI * time / BREATH_MS), 0, 0);
}
