#include "editor/exchange/readers/gltf-clips.h"

#include "editor/exchange/readers/gltf-accessor.h"

#define MS_PER_SECOND 1000

static bool read_track(ScGltfFile *file, json_object *sampler, ScSourceClip *clip, GArray *keys,
                       GError **error)
{
    g_auto(ScAccessor) times = {0};
    g_auto(ScAccessor) values = {0};
    if (!sc_accessor_read(file, sampler, "input", &times, error) ||
        !sc_accessor_read(file, sampler, "output", &values, error))
        return false;
    /* A spline has a tangent on either side of each value. */
    const size_t step = g_str_equal(sc_gltf_text(sampler, "interpolation"), "CUBICSPLINE") ? 3 : 1;
    for (size_t i = 0; i < times.count; i++) {
        ScKeyframe key = {(float)(sc_accessor_number(&times, i, 0) * MS_PER_SECOND)};
        if (!sc_accessor_get(&values, i * step + step / 2, key.value, 4))
            return sc_gltf_damaged("animations", error);
        g_array_append_val(keys, key);
        clip->length = fmax(clip->length, key.time);
    }
    return true;
}

static bool read_clip(ScGltfFile *file, json_object *json, GHashTable *nodes, GError **error)
{
    static const char *const paths[SC_CHANNEL_COUNT] = {
        [SC_CHANNEL_POSITION] = "translation",
        [SC_CHANNEL_ROTATION] = "rotation",
        [SC_CHANNEL_SCALE] = "scale",
    };
    ScSourceClip *clip = sc_source_add_clip(file->source, sc_gltf_text(json, "name"));
    json_object *channels = sc_gltf_member(json, "channels");
    for (size_t i = 0; i < sc_gltf_length(channels); i++) {
        json_object *given = sc_gltf_entry(channels, i);
        json_object *target = sc_gltf_member(given, "target");
        json_object *sampler = sc_gltf_follow(given, "sampler", sc_gltf_member(json, "samplers"));
        ScSourceNode *node =
            g_hash_table_lookup(nodes, sc_gltf_file_get(file, target, "node", "nodes"));
        for (ScChannel channel = 0; node != NULL && channel < SC_CHANNEL_COUNT; channel++) {
            if (g_str_equal(sc_gltf_text(target, "path"), paths[channel]) &&
                !read_track(file, sampler, clip, sc_source_clip_add_track(clip, node, channel),
                            error))
                return false;
        }
    }
    return true;
}

bool sc_gltf_clips_read(ScGltfFile *file, GHashTable *nodes, GError **error)
{
    json_object *clips = sc_gltf_member(file->json, "animations");
    for (size_t i = 0; i < sc_gltf_length(clips); i++) {
        if (!read_clip(file, sc_gltf_entry(clips, i), nodes, error))
            return false;
    }
    return true;
}
