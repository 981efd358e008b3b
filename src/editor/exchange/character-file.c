#include "editor/exchange/character-file.h"

#include "editor/exchange/import-protocol.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>

#define LONGEST_CLIP_MS 600000

/* A copy that is aligned for any struct. */
static GBytes *copy_bytes(GVariant *array)
{
    return g_bytes_new(g_variant_get_data(array), g_variant_get_size(array));
}

static bool are_finite(const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i]))
            return false;
    }
    return true;
}

static bool is_finite_matrix(const mat4s *matrix)
{
    for (int column = 0; column < 4; column++) {
        if (!are_finite(matrix->raw[column], 4))
            return false;
    }
    return true;
}

static bool is_bone(const ScRig *rig, int bone)
{
    return bone >= 0 && bone < (int)rig->bones->len;
}

static bool read_bones(ScRig *rig, GVariantIter *bones)
{
    const char *name = NULL;
    int parent = 0;
    for (GVariant *next = NULL; g_variant_iter_next(bones, "(&si@ay)", &name, &parent, &next);) {
        g_autoptr(GVariant) given = next;
        ScJoint rest;
        if (g_variant_get_size(given) != sizeof rest ||
            (parent != SC_NO_BONE && !is_bone(rig, parent)))
            return false;
        g_variant_store(given, &rest);
        const ScBone *bone = sc_rig_bone(rig, sc_rig_add_bone(rig, name, parent, rest));
        if (!is_finite_matrix(&bone->bind))
            return false;
    }
    return true;
}

static bool read_tracks(ScRig *rig, int clip, GVariantIter *tracks)
{
    int bone = 0;
    guint channel = 0;
    for (GVariant *next = NULL; g_variant_iter_next(tracks, "(iu@ay)", &bone, &channel, &next);) {
        g_autoptr(GVariant) given = next;
        g_autoptr(GBytes) keys = copy_bytes(given);
        const size_t size = g_bytes_get_size(keys);
        if (!is_bone(rig, bone) || channel >= SC_CHANNEL_COUNT || size % sizeof(ScKeyframe) != 0 ||
            !are_finite(g_bytes_get_data(keys, NULL), size / sizeof(float)))
            return false;
        if (size > 0)
            sc_rig_add_track(rig, clip, (ScTrack){bone, channel, g_steal_pointer(&keys)});
    }
    return true;
}

static bool read_clips(ScRig *rig, GVariantIter *clips)
{
    const char *name = NULL;
    double length = 0;
    for (GVariantIter *next = NULL;
         g_variant_iter_next(clips, "(&sd" SC_RIG_TRACKS ")", &name, &length, &next);) {
        g_autoptr(GVariantIter) tracks = next;
        const float kept = length > 0 ? (float)MIN(length, LONGEST_CLIP_MS) : 0;
        if (!read_tracks(rig, sc_rig_add_clip(rig, name, kept), tracks))
            return false;
    }
    return true;
}

static bool weights_fit(const ScRig *rig, GBytes *bytes, const ScMesh *mesh)
{
    size_t size = 0;
    const ScSkinWeights *weights = g_bytes_get_data(bytes, &size);
    if (size != mesh->data.vertex_count * sizeof *weights)
        return false;
    for (guint i = 0; i < mesh->data.vertex_count; i++) {
        for (int slot = 0; slot < SC_BONES_PER_VERTEX; slot++) {
            if (!is_bone(rig, weights[i].bones[slot]))
                return false;
        }
    }
    return true;
}

static bool read_part(ScCharacter *character, ScLevel *level, GVariant *given)
{
    ScPart part = {.materials = level};
    ScId mesh = SC_NO_ID;
    g_autoptr(GVariant) placement = NULL;
    g_autoptr(GVariant) skin = NULL;
    g_variant_get(given, "(ui@ay@ay)", &mesh, &part.bone, &placement, &skin);
    g_autoptr(GBytes) weights = g_variant_get_size(skin) > 0 ? copy_bytes(skin) : NULL;
    part.mesh = (ScMesh *)sc_mesh_cast(sc_level_find(level, (ScKey){SC_KIND_MESH, mesh}));
    part.weights = weights;
    if (part.mesh == NULL || !is_bone(character->rig, part.bone) ||
        g_variant_get_size(placement) != sizeof part.placement ||
        (weights != NULL && !weights_fit(character->rig, weights, part.mesh)))
        return false;
    g_variant_store(placement, &part.placement);
    if (!is_finite_matrix(&part.placement))
        return false;
    sc_character_add_part(character, part);
    return true;
}

/* NULL for what cannot be a character: the child that sent it has read a file that may be damaged.
 */
static ScCharacter *figure_of(const ScImport *import)
{
    g_autoptr(GVariantIter) bones = NULL;
    g_autoptr(GVariantIter) clips = NULL;
    g_autoptr(GVariantIter) parts = NULL;
    g_variant_get(import->rig, SC_RIG_TYPE, &bones, &clips, &parts);
    g_autoptr(ScRig) rig = sc_rig_new();
    if (!read_bones(rig, bones) || !read_clips(rig, clips))
        return NULL;
    g_autoptr(ScCharacter) character = sc_character_new(g_steal_pointer(&rig));
    for (GVariant *next = NULL; (next = g_variant_iter_next_value(parts)) != NULL;) {
        g_autoptr(GVariant) part = next;
        if (!read_part(character, import->level, part))
            return NULL;
    }
    return g_steal_pointer(&character);
}

ScCharacter *sc_character_from_import(const ScImport *import, const char *path, GError **error)
{
    ScCharacter *character = import->rig != NULL ? figure_of(import) : NULL;
    if (character == NULL) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                            _("its bones or its animations are damaged"));
        sc_prefix_path(error, path);
        return NULL;
    }
    sc_character_fit(character);
    return character;
}
