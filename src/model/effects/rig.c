#include "model/effects/rig.h"

#include <string.h>

static void clear_bone(gpointer data)
{
    g_free(((ScBone *)data)->name);
}

static void clear_track(gpointer data)
{
    g_bytes_unref(((ScTrack *)data)->keys);
}

static void clear_clip(gpointer data)
{
    ScClip *clip = data;
    g_free(clip->name);
    g_array_unref(clip->tracks);
}

ScRig *sc_rig_new(void)
{
    ScRig *rig = g_new(ScRig, 1);
    *rig = (ScRig){glms_mat4_identity(), g_array_new(FALSE, FALSE, sizeof(ScBone)),
                   g_array_new(FALSE, FALSE, sizeof(ScClip))};
    g_array_set_clear_func(rig->bones, clear_bone);
    g_array_set_clear_func(rig->clips, clear_clip);
    return rig;
}

void sc_rig_free(ScRig *rig)
{
    g_array_unref(rig->bones);
    g_array_unref(rig->clips);
    g_free(rig);
}

static void bind(const ScRig *rig, ScBone *bone)
{
    const mat4s parent =
        bone->parent == SC_NO_BONE ? rig->root : sc_rig_bone(rig, bone->parent)->bind;
    bone->bind = glms_mat4_mul(parent, sc_joint_matrix(&bone->rest));
    /* A bone that is scaled to zero has no inverse; nothing on it is visible anyway. */
    const bool flat = !isnormal(glms_mat4_det(bone->bind));
    bone->inverse_bind = flat ? glms_mat4_identity() : glms_mat4_inv(bone->bind);
}

int sc_rig_add_bone(ScRig *rig, const char *name, int parent, ScJoint rest)
{
    g_assert(parent >= SC_NO_BONE && parent < (int)rig->bones->len);
    ScBone bone = {.rest = rest, .name = g_strdup(name), .parent = parent};
    bind(rig, &bone);
    g_array_append_val(rig->bones, bone);
    return (int)rig->bones->len - 1;
}

int sc_rig_add_clip(ScRig *rig, const char *name, float length)
{
    const ScClip clip = {g_strdup(name), length, g_array_new(FALSE, FALSE, sizeof(ScTrack))};
    g_array_set_clear_func(clip.tracks, clear_track);
    g_array_append_val(rig->clips, clip);
    return (int)rig->clips->len - 1;
}

void sc_rig_add_track(ScRig *rig, int clip, ScTrack track)
{
    g_array_append_val(sc_rig_clip(rig, clip)->tracks, track);
}

void sc_rig_set_root(ScRig *rig, mat4s root)
{
    rig->root = root;
    for (guint i = 0; i < rig->bones->len; i++)
        bind(rig, &g_array_index(rig->bones, ScBone, i));
}

bool sc_rig_descends(const ScRig *rig, int bone, int ancestor)
{
    while (bone != SC_NO_BONE && bone != ancestor)
        bone = sc_rig_bone(rig, bone)->parent;
    return bone != SC_NO_BONE;
}

int sc_rig_find_clip(const ScRig *rig, const char *name)
{
    for (int i = 0; i < (int)rig->clips->len; i++) {
        if (g_ascii_strcasecmp(sc_rig_clip(rig, i)->name, name) == 0)
            return i;
    }
    return SC_NO_CLIP;
}

int sc_rig_guess_clip(const ScRig *rig, const char *word)
{
    int best = SC_NO_CLIP;
    size_t shortest = SIZE_MAX;
    for (int i = 0; i < (int)rig->clips->len; i++) {
        g_autofree char *name = g_ascii_strdown(sc_rig_clip(rig, i)->name, -1);
        if (strstr(name, word) != NULL && strlen(name) < shortest) {
            best = i;
            shortest = strlen(name);
        }
    }
    return best;
}

static versors key_turn(const ScKeyframe *key)
{
    return glms_quat_init(key->value[0], key->value[1], key->value[2], key->value[3]);
}

static vec3s key_vector(const ScKeyframe *key)
{
    return sc_vec3(key->value[0], key->value[1], key->value[2]);
}

static void sample_track(const ScTrack *track, float time, ScJoint *joint)
{
    size_t size = 0;
    const ScKeyframe *from = g_bytes_get_data(track->keys, &size);
    const ScKeyframe *to = from + size / sizeof *from - 1;
    while (to - from > 1) {
        const ScKeyframe *middle = from + (to - from) / 2;
        *(middle->time <= time ? &from : &to) = middle;
    }
    const float span = to->time - from->time;
    const float share = span > 0 ? glm_clamp_zo((time - from->time) / span) : 0;
    if (track->channel == SC_CHANNEL_ROTATION)
        joint->rotation = sc_turn_mix(key_turn(from), key_turn(to), share);
    else if (track->channel == SC_CHANNEL_POSITION)
        joint->position = glms_vec3_lerp(key_vector(from), key_vector(to), share);
    else
        joint->scale = glms_vec3_lerp(key_vector(from), key_vector(to), share);
}

void sc_rig_sample(const ScRig *rig, int clip, double time, ScJoint *joints)
{
    for (int i = 0; i < (int)rig->bones->len; i++)
        joints[i] = sc_rig_bone(rig, i)->rest;
    if (clip == SC_NO_CLIP)
        return;
    const ScClip *playing = sc_rig_clip(rig, clip);
    const float within = playing->length > 0 ? (float)fmod(time, playing->length) : 0;
    for (guint i = 0; i < playing->tracks->len; i++) {
        const ScTrack *track = &g_array_index(playing->tracks, ScTrack, i);
        sample_track(track, within, &joints[track->bone]);
    }
}

ScJoint sc_joint_at(vec3s position)
{
    return (ScJoint){glms_quat_identity(), position, glms_vec3_one()};
}

ScJoint sc_joint_mix(const ScJoint *from, const ScJoint *to, float share)
{
    return (ScJoint){sc_turn_mix(from->rotation, to->rotation, share),
                     glms_vec3_lerp(from->position, to->position, share),
                     glms_vec3_lerp(from->scale, to->scale, share)};
}

mat4s sc_joint_matrix(const ScJoint *joint)
{
    mat4s matrix = glms_quat_mat4(joint->rotation);
    for (int axis = 0; axis < 3; axis++)
        matrix.col[axis] = glms_vec4_scale(matrix.col[axis], joint->scale.raw[axis]);
    matrix.col[3] = glms_vec4(joint->position, 1);
    return matrix;
}

versors sc_turn_mix(versors from, versors to, float share)
{
    return glms_quat_nlerp(from, to, share);
}

float sc_ease(float share)
{
    return glm_smoothstep(0, 1, share);
}
