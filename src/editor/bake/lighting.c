#include "editor/bake/lighting.h"

#include "editor/threads/parallel.h"
#include "model/level/level-query.h"

static void add_receiver(ScLighting *lighting, const ScRecord *record, bool wanted)
{
    const ScReceiver receiver = {
        .tile = sc_tile_or_brush(record),
        .mesh = sc_level_mesh_of(lighting->level, record),
        .bounds = sc_level_bounds_of(lighting->level, record),
        .first = lighting->vertices,
        .wanted = wanted,
    };
    lighting->receivers[lighting->receiver_count++] = receiver;
    lighting->vertices += receiver.mesh->data.vertex_count;
    lighting->bounds = sc_bounds_union(lighting->bounds, receiver.bounds);
}

ScLighting *sc_lighting_new(const ScLevel *level, const ScBakeOptions *options)
{
    ScLighting *lighting = g_new0(ScLighting, 1);
    lighting->level = sc_level_copy_exported(level);
    lighting->mixer = sc_mixer_of(sc_level_bake(level));
    lighting->threads = options->threads;
    lighting->whole = options->keys == NULL;
    lighting->bounds = sc_bounds_empty();
    lighting->inside_out = g_array_new(FALSE, FALSE, sizeof(ScBounds));
    lighting->receivers = g_new(ScReceiver, sc_level_count(level, SC_KIND_TILE) +
                                                sc_level_count(level, SC_KIND_BRUSH));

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

void sc_lighting_drop_scene(ScLighting *lighting)
{
    g_clear_pointer(&lighting->scene, sc_ray_scene_free);
    g_clear_pointer(&lighting->world, sc_world_mesh_free);
}

void sc_lighting_free(ScLighting *lighting)
{
    sc_lighting_drop_scene(lighting);
    g_array_unref(lighting->inside_out);
    g_free(lighting->terms);
    g_free(lighting->samples);
    g_free(lighting->receivers);
    sc_level_free(lighting->level);
    g_free(lighting);
}
