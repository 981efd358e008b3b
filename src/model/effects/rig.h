/* Bones and the clips that move them.
 *
 * Character space is in cells, with the feet at the origin, +Y up, +Z ahead and +X to the
 * character's left. */
#pragma once

#include "model/geometry/space.h"

#include <cglm/struct/quat.h>
#include <glib.h>

#define SC_NO_BONE (-1)
#define SC_NO_CLIP (-1)

/* A bone in its parent's space. */
typedef struct {
    versors rotation;
    vec3s position, scale;
} ScJoint;

typedef struct {
    ScJoint rest;
    mat4s bind, inverse_bind; /* from the resting bone to character space, and back */
    char *name;
    int parent; /* comes earlier in the rig */
} ScBone;

typedef enum {
    SC_CHANNEL_POSITION,
    SC_CHANNEL_ROTATION,
    SC_CHANNEL_SCALE,
    SC_CHANNEL_COUNT,
} ScChannel;

typedef struct {
    float time; /* ms */
    float value[4];
} ScKeyframe;

typedef struct {
    int bone;
    ScChannel channel;
    GBytes *keys; /* ScKeyframe, in order; at least one */
} ScTrack;

typedef struct {
    char *name;
    float length;   /* ms */
    GArray *tracks; /* ScTrack */
} ScClip;

typedef struct {
    mat4s root;    /* from the space of the bones without a parent to character space */
    GArray *bones; /* ScBone */
    GArray *clips; /* ScClip */
} ScRig;

ScRig *sc_rig_new(void);
void sc_rig_free(ScRig *rig);

/* These two return the new index. */
int sc_rig_add_bone(ScRig *rig, const char *name, int parent, ScJoint rest);
int sc_rig_add_clip(ScRig *rig, const char *name, float length);
/* Takes over `track.keys`. */
void sc_rig_add_track(ScRig *rig, int clip, ScTrack track);
/* Changes `root`, and the bind matrices with it. */
void sc_rig_set_root(ScRig *rig, mat4s root);

static inline const ScBone *sc_rig_bone(const ScRig *rig, int bone)
{
    return &g_array_index(rig->bones, ScBone, bone);
}

static inline const ScClip *sc_rig_clip(const ScRig *rig, int clip)
{
    return &g_array_index(rig->clips, ScClip, clip);
}

/* Whether `bone` is `ancestor` or hangs from it. */
bool sc_rig_descends(const ScRig *rig, int bone, int ancestor);
/* By its name in any case; SC_NO_CLIP if there is none. */
int sc_rig_find_clip(const ScRig *rig, const char *name);
/* The clip with the shortest name that holds the lower-case `word`: "Walking_A" for "walk". */
int sc_rig_guess_clip(const ScRig *rig, const char *word);

/* Writes a joint for each bone. The clip loops, and SC_NO_CLIP is the rest pose. */
void sc_rig_sample(const ScRig *rig, int clip, double time, ScJoint *joints);

ScJoint sc_joint_at(vec3s position);
ScJoint sc_joint_mix(const ScJoint *from, const ScJoint *to, float share);
mat4s sc_joint_matrix(const ScJoint *joint);
/* By the shorter way round. */
versors sc_turn_mix(versors from, versors to, float share);
/* Smoothstep from 0 to 1, and level outside that. */
float sc_ease(float share);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRig, sc_rig_free)
