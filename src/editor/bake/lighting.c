#include "editor/bake/lighting.h"

#include "model/level/level-query.h"

/* Each layer of the ray scene slows every ray. */
#define MAX_SCENE_LAYERS 4
/* Room for the vertices that edits add, as a share of all. Until it is used it takes no memory. */
#define SPARE_SHARE 0.25

ScReceiver sc_receiver_of(const ScLevel *level, const ScRecord *record)
{
    const ScTile *tile = sc_tile_or_brush(record);
    const ScMesh *mesh = sc_level_mesh_of(level, record);
    return (ScReceiver){
        .tile = tile,
        .mesh = mesh,
        .light = tile->light != NULL ? g_bytes_ref(tile->light) : NULL,
        .bounds = sc_bounds_transform(mesh->data.bounds, &tile->placed.matrix),
        .first_in_scene = SC_NOT_IN_SCENE,
    };
}

void sc_receiver_clear(const ScReceiver *receiver)
{
    g_bytes_unref(receiver->light);
    g_free(receiver->settled);
}

static void add_receiver(ScLighting *lighting, const ScRecord *record, bool wanted)
{
    ScReceiver receiver = sc_receiver_of(lighting->level, record);
    receiver.first = lighting->vertices;
    receiver.wanted = wanted;
    lighting->receivers[lighting->receiver_count++] = receiver;
    lighting->vertices += receiver.mesh->data.vertex_count;
    lighting->bounds = sc_bounds_union(lighting->bounds, receiver.bounds);
}

ScLighting *sc_lighting_new(const ScLevel *level, const ScBakeOptions *options)
{
    ScLighting *lighting = g_new0(ScLighting, 1);
    lighting->level = sc_level_copy_exported(level);
    lighting->mixer = sc_mixer_of(sc_level_bake(level));
    lighting->areas = sc_bake_areas_new(lighting->level);
    lighting->threads = options->threads;
    lighting->whole = options->keys == NULL;
    lighting->bounds = sc_bounds_empty();
    lighting->inside_out = g_array_new(FALSE, FALSE, sizeof(ScBounds));
    lighting->receivers = g_new(ScReceiver, sc_level_count_kinds(level, SC_TILE_KINDS));

    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    g_array_append_vals(keys, options->keys, options->key_count);
    g_array_sort(keys, sc_key_compare);
    /* At final quality a vertex shares its light with those around it. */
    const bool with_others = sc_level_bake(level)->quality == SC_QUALITY_FINAL;
    for (ScWalk walk = sc_level_walk(lighting->level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        const bool wanted =
            options->keys == NULL || g_array_binary_search(keys, &key, sc_key_compare, NULL);
        if (wanted || with_others)
            add_receiver(lighting, walk.record, wanted);
    }
    return lighting;
}

void sc_lighting_reserve(ScLighting *lighting, size_t vertices)
{
    const size_t before = lighting->capacity;
    if (vertices <= before)
        return;
    const size_t capacity = lighting->capacity = (size_t)((1 + SPARE_SHARE) * (double)vertices);
    lighting->samples = g_renew(ScSample, lighting->samples, capacity);
    lighting->terms =
        before == 0 ? g_new0(ScTerms, capacity) : g_renew(ScTerms, lighting->terms, capacity);
    lighting->stale = g_renew(uint8_t, lighting->stale, capacity);
    memset(lighting->stale + before, 0, capacity - before);
}

/* Takes off the layers that are no larger than the one to come, so that it takes them in. */
static void pop_small_layers(ScLighting *lighting, size_t vertices)
{
    while (lighting->scene != NULL) {
        const ScRaySceneSize size = sc_ray_scene_size(lighting->scene);
        if (size.top_vertices > vertices && size.layers < MAX_SCENE_LAYERS)
            return;
        vertices += size.top_vertices;
        lighting->scene = sc_ray_scene_pop(lighting->scene);
    }
    sc_lighting_drop_scene(lighting);
}

static bool is_missing(const ScReceiver *receiver, size_t scene_vertices)
{
    return receiver->first_in_scene >= scene_vertices && receiver->tile->casts_shadow;
}

bool sc_lighting_complete_scene(ScLighting *lighting, GError **error)
{
    ScReceiver *const end = lighting->receivers + lighting->receiver_count;
    size_t missing = 0;
    for (const ScReceiver *receiver = lighting->receivers; receiver < end; receiver++)
        missing += is_missing(receiver, SC_NOT_IN_SCENE) ? receiver->mesh->data.vertex_count : 0;
    if (missing == 0 && lighting->scene != NULL)
        return true;
    pop_small_layers(lighting, missing);

    const size_t kept = sc_ray_scene_size(lighting->scene).vertices;
    size_t next = kept;
    g_autoptr(GPtrArray) casters = g_ptr_array_new();
    for (ScReceiver *receiver = lighting->receivers; receiver < end; receiver++) {
        if (!is_missing(receiver, kept))
            continue;
        g_ptr_array_add(casters, SC_RECORD(receiver->tile));
        receiver->first_in_scene = next;
        next += receiver->mesh->data.vertex_count;
    }
    g_autoptr(GArray) inside_out = g_array_new(FALSE, FALSE, sizeof(ScBounds));
    const ScRaySceneOptions options = {.brief = kept > 0, .threads = lighting->threads};
    ScRayScene *top =
        sc_casters_scene_of(lighting->level, casters, &lighting->sky, options, inside_out, error);
    if (top == NULL)
        return false;
    sc_ray_scene_stack(top, lighting->scene);
    lighting->scene = top;
    g_array_prepend_vals(lighting->inside_out, inside_out->data, inside_out->len);
    return true;
}

void sc_lighting_drop_scene(ScLighting *lighting)
{
    g_clear_pointer(&lighting->scene, sc_ray_scene_free);
    g_clear_pointer(&lighting->world, sc_world_mesh_free);
    g_array_set_size(lighting->inside_out, 0);
    for (guint i = 0; i < lighting->receiver_count; i++)
        lighting->receivers[i].first_in_scene = SC_NOT_IN_SCENE;
}

ScAreaReceiver sc_lighting_area_receiver(const ScLighting *lighting, const ScReceiver *receiver)
{
    return (ScAreaReceiver){
        .key = sc_record_key(SC_RECORD(receiver->tile)),
        .bounds = receiver->bounds,
        .count = receiver->mesh->data.vertex_count,
        .samples = lighting->samples + receiver->first,
        .terms = lighting->terms + receiver->first,
        .mixer = &lighting->mixer,
    };
}

void sc_lighting_free(ScLighting *lighting)
{
    sc_lighting_drop_scene(lighting);
    sc_bake_areas_free(lighting->areas);
    g_array_unref(lighting->inside_out);
    for (guint i = 0; i < lighting->receiver_count; i++)
        sc_receiver_clear(&lighting->receivers[i]);
    g_free(lighting->stale);
    g_free(lighting->terms);
    g_free(lighting->samples);
    g_free(lighting->receivers);
    sc_level_free(lighting->level);
    g_free(lighting);
}
