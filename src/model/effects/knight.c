#include "model/effects/knight.h"

#include "model/effects/knight-armour.h"

#define KEYS_PER_CYCLE 16

/* In the order of the roles, with each joint in character space. */
static const struct {
    const char *name;
    vec3s place;
} bones[SC_ROLE_COUNT] = {
    {"hips", {{0, 0.92F, 0}}},
    {"spine", {{0, 1.04F, 0}}},
    {"chest", {{0, 1.2F, 0}}},
    {"head", {{0, 1.48F, 0}}},
    {"upper_arm.l", {{0.25F, 1.39F, 0}}},
    {"upper_arm.r", {{-0.25F, 1.39F, 0}}},
    {"forearm.l", {{0.28F, 1.12F, 0}}},
    {"forearm.r", {{-0.28F, 1.12F, 0}}},
    {"hand.l", {{0.29F, 0.87F, 0}}},
    {"hand.r", {{-0.29F, 0.87F, 0}}},
    {"thigh.l", {{0.105F, 0.88F, 0}}},
    {"thigh.r", {{-0.105F, 0.88F, 0}}},
    {"shin.l", {{0.115F, 0.49F, 0}}},
    {"shin.r", {{-0.115F, 0.49F, 0}}},
    {"foot.l", {{0.12F, 0.1F, 0}}},
    {"foot.r", {{-0.12F, 0.1F, 0}}},
};

/* A walk or run cycle. Angles are in degrees; a swing is the amplitude to either side of the
 * mean. */
typedef struct {
    const char *name;
    float length; /* ms */
    float lean, twist;
    float thigh_swing, thigh_mean, knee_lift, knee_mean;
    float arm_swing, elbow;
    float straddle;
    float bob, sink; /* cells */
} Gait;

static const Gait gaits[] = {
    {"Idle", 3200, .lean = 2, .thigh_mean = -5, .knee_mean = 10, .elbow = 35, .straddle = 5,
     .bob = 0.002F, .sink = 0.008F},
    {"Walk", 860, 4, 7, 27, -9, 48, 10, 18, 38, 1, 0.022F, 0.03F},
    {"Run", 620, 14, 12, 44, -20, 85, 22, 32, 68, 1, -0.035F, 0.06F},
};

static versors turned(float pitch, float yaw, float bank)
{
    const versors tipped =
        glms_quat_mul(glms_quat(glm_rad(pitch), 1, 0, 0), glms_quat(glm_rad(bank), 0, 0, 1));
    return glms_quat_mul(glms_quat(glm_rad(yaw), 0, 1, 0), tipped);
}

/* At `phase` 0 the left leg passes the right on its way forward. */
static versors gait_turn(const Gait *gait, ScBoneRole role, float phase)
{
    const bool right = role >= SC_ROLE_ARM_L && (role - SC_ROLE_ARM_L) % 2 == SC_SIDE_RIGHT;
    const float side = right ? -1 : 1;
    const float ahead = side * sinf(phase);
    const float passing = fmaxf(side * cosf(phase + 0.4F), 0);
    const float thigh = gait->thigh_mean - gait->thigh_swing * ahead;
    const float knee = gait->knee_mean + gait->knee_lift * passing * passing;
    switch (role - right) {
    case SC_ROLE_HIPS:
        return turned(0, -gait->twist * ahead / 2, 0);
    case SC_ROLE_SPINE:
        return turned(gait->lean, 0, 0);
    case SC_ROLE_CHEST:
        return turned(0, 1.5F * gait->twist * ahead, 0);
    case SC_ROLE_HEAD:
        return turned(-0.7F * gait->lean, -gait->twist * ahead, 0);
    case SC_ROLE_ARM_L:
        return turned(4 + gait->arm_swing * ahead, 6 * side, 9 * side);
    case SC_ROLE_FOREARM_L:
        return turned(-gait->elbow, 0, 0);
    case SC_ROLE_HAND_L:
        return turned(right ? gait->elbow / 2 : 0, 0, 0);
    case SC_ROLE_THIGH_L:
        return turned(thigh, 2 * gait->straddle * side, gait->straddle * side);
    case SC_ROLE_SHIN_L:
        return turned(knee, 0, 0);
    default:
        return turned(-(thigh + knee) * (0.8F - 0.6F * passing), 0, -gait->straddle * side);
    }
}

static void add_gait(ScRig *rig, const Gait *gait)
{
    const int clip = sc_rig_add_clip(rig, gait->name, gait->length);
    ScKeyframe turns[KEYS_PER_CYCLE + 1];
    ScKeyframe bobs[KEYS_PER_CYCLE + 1];
    for (ScBoneRole role = 0; role < SC_ROLE_COUNT; role++) {
        for (int key = 0; key <= KEYS_PER_CYCLE; key++) {
            const float share = (float)key / KEYS_PER_CYCLE;
            const float phase = 2 * GLM_PIf * share;
            const versors turn = gait_turn(gait, role, phase);
            const float height =
                bones[SC_ROLE_HIPS].place.y - gait->sink + gait->bob * cosf(2 * phase);
            turns[key] = (ScKeyframe){share * gait->length, {turn.x, turn.y, turn.z, turn.w}};
            bobs[key] = (ScKeyframe){share * gait->length, {0, height, 0}};
        }
        sc_rig_add_track(rig, clip,
                         (ScTrack){role, SC_CHANNEL_ROTATION, g_bytes_new(turns, sizeof turns)});
    }
    sc_rig_add_track(rig, clip,
                     (ScTrack){SC_ROLE_HIPS, SC_CHANNEL_POSITION, g_bytes_new(bobs, sizeof bobs)});
}

ScCharacter *sc_knight_new(void)
{
    ScRig *rig = sc_rig_new();
    sc_rig_add_bone(rig, bones[SC_ROLE_HIPS].name, SC_NO_BONE,
                    sc_joint_at(bones[SC_ROLE_HIPS].place));
    for (ScBoneRole role = SC_ROLE_SPINE; role < SC_ROLE_COUNT; role++) {
        const ScBoneRole parent = sc_role_parent(role);
        sc_rig_add_bone(rig, bones[role].name, parent,
                        sc_joint_at(glms_vec3_sub(bones[role].place, bones[parent].place)));
    }
    /* In the fists, with +Y along the blade, which is how weapons are usually modelled. */
    ScJoint grip = sc_joint_at(sc_vec3(0, -0.07F, 0));
    grip.rotation = turned(90, 0, 0);
    sc_rig_add_bone(rig, "grip.l", SC_ROLE_HAND_L, grip);
    sc_rig_add_bone(rig, "grip.r", SC_ROLE_HAND_R, grip);
    for (size_t i = 0; i < G_N_ELEMENTS(gaits); i++)
        add_gait(rig, &gaits[i]);
    ScCharacter *character = sc_character_new(rig);
    sc_knight_add_armour(character);
    return character;
}
