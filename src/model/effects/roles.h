/* The bones that poses, blades and the cloak need, whatever a rig calls them. */
#pragma once

#include "model/base/error.h"
#include "model/effects/rig.h"

/* Parents first. Each right-hand role follows its left-hand one. */
typedef enum {
    SC_ROLE_HIPS,
    SC_ROLE_SPINE,
    SC_ROLE_CHEST,
    SC_ROLE_HEAD,
    SC_ROLE_ARM_L,
    SC_ROLE_ARM_R,
    SC_ROLE_FOREARM_L,
    SC_ROLE_FOREARM_R,
    SC_ROLE_HAND_L,
    SC_ROLE_HAND_R,
    SC_ROLE_THIGH_L,
    SC_ROLE_THIGH_R,
    SC_ROLE_SHIN_L,
    SC_ROLE_SHIN_R,
    SC_ROLE_FOOT_L,
    SC_ROLE_FOOT_R,
    SC_ROLE_COUNT,
} ScBoneRole;

/* Added to a left-hand role. */
typedef enum {
    SC_SIDE_LEFT,
    SC_SIDE_RIGHT,
    SC_SIDE_COUNT,
} ScSide;

typedef struct {
    int bones[SC_ROLE_COUNT]; /* may be SC_NO_BONE */
} ScBoneMap;

/* In a level file. */
const char *sc_role_key(ScBoneRole role);
/* Translated. */
const char *sc_role_label(ScBoneRole role);
/* The hips are their own parent. */
ScBoneRole sc_role_parent(ScBoneRole role);

/* By the names that Blender, Mixamo, Unreal, 3ds Max and VRM rigs use. */
ScBoneMap sc_bone_map_guess(const ScRig *rig);
/* Fails with a list of the roles that no actor can do without, if any has no bone. */
bool sc_bone_map_check(const ScBoneMap *map, GError **error);
