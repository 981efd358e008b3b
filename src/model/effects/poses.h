/* The poses: rotations that are added to whatever clip is running. */
#pragma once

#include "model/effects/roles.h"

typedef enum {
    SC_POSE_IDLE,
    SC_POSE_GUARD,
    SC_POSE_LIGHT,
    SC_POSE_HEAVY,
    SC_POSE_CRIT,
    SC_POSE_ROLL,
    SC_POSE_PARRY,
    SC_POSE_HURT,
    SC_POSE_DEATH,
    SC_POSE_SPIN,
    SC_POSE_COUNT,
} ScPose;

/* In ms. A pose without recovery stays until another is asked for. */
typedef struct {
    float wind_up, active, recovery;
} ScPoseTimes;

/* Each turn is about the character's axes as the turns of its parents have left them. */
typedef struct {
    versors turns[SC_ROLE_COUNT];
    vec3s shift; /* of the hips, in heights of the hips */
} ScPoseLayer;

/* As in files and on the command line. */
const char *sc_pose_name(ScPose pose);
/* Translated. */
const char *sc_pose_label(ScPose pose);
bool sc_pose_from_name(const char *name, ScPose *pose);
bool sc_pose_is_attack(ScPose pose);
ScPoseTimes sc_pose_times(ScPose pose);
/* In ms, until it has come to rest or to its held shape. */
float sc_pose_length(ScPose pose);

/* From 0 down to -1 in the wind-up, across to beyond 1 while active, and back to 0. */
float sc_attack_curve(ScPoseTimes times, float time);

ScPoseLayer sc_pose_layer(ScPose pose, float time);
/* What is always added, at any time since the actor was made. */
ScPoseLayer sc_breath_layer(double time);
