#include "editor/bake/lighting.h"

#include "editor/bake/casters.h"
#include "editor/bake/classic.h"
#include "editor/bake/final/final.h"
#include "editor/bake/final/world-mesh.h"
#include "editor/threads/parallel.h"
#include "model/level/level-query.h"

/* Small enough to share out evenly and to cancel promptly. */
#define VERTICES_PER_BATCH 128
#define TILES_PER_BATCH 64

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

static void sample_tiles(size_t first, size_t end, gpointer data)
{
    const ScLighting *lighting = data;
    for (size_t i = first; i < end; i++) {
        const ScReceiver *receiver = &lighting->receivers[i];
        sc_samples_of_tile(receiver->tile, receiver->mesh, lighting->samples + receiver->first);
    }
}

typedef struct {
    ScLighting *lighting;
    ScClassic classic;
} ClassicWork;

static void trace_vertices(size_t first, size_t end, gpointer data)
{
    const ClassicWork *work = data;
    size_t rays = 0;
    const ScSample *samples = work->lighting->samples;
    ScTerms *terms = work->lighting->terms;
    sc_classic_occlude(&work->classic, samples + first, end - first, terms + first, &rays);
    for (size_t i = first; i < end; i++) {
        terms[i].sun_seen = sc_classic_sun_seen(&work->classic, &samples[i], &rays);
        terms[i].lamps = sc_classic_lamps(&work->classic, &samples[i], &rays);
    }
    work->lighting->rays += rays;
}

static bool trace_classic(ScLighting *lighting, ScProgress *progress, GError **error)
{
    lighting->scene = sc_casters_scene_new(lighting->level, &lighting->sky, lighting->bounds,
                                           lighting->threads, lighting->inside_out, error);
    if (lighting->scene == NULL)
        return false;
    const ScMixer *mixer = &lighting->mixer;
    g_autoptr(ScLamps) lamps = sc_lamps_new(lighting->level, lighting->bounds);
    sc_lamps_find_housings(lamps, lighting->scene, lighting->inside_out, lighting->bounds,
                           lighting->threads);
    g_autofree vec3s *hemisphere = sc_fibonacci_hemisphere(mixer->rays);
    ClassicWork work = {lighting, {mixer, lighting->scene, lamps, hemisphere, mixer->rays}};
    return sc_parallel_for(lighting->vertices, VERTICES_PER_BATCH, lighting->threads,
                           trace_vertices, &work, progress, error);
}

bool sc_lighting_trace(ScLighting *lighting, ScProgress *progress, GError **error)
{
    if (lighting->vertices == 0)
        return true;
    lighting->sky = sc_sky_box_find(lighting->level);
    lighting->samples = g_new(ScSample, lighting->vertices);
    lighting->terms = g_new0(ScTerms, lighting->vertices);
    sc_parallel_for(lighting->receiver_count, TILES_PER_BATCH, lighting->threads, sample_tiles,
                    lighting, NULL, NULL);
    if (lighting->mixer.settings->quality == SC_QUALITY_FINAL)
        return sc_trace_final(lighting, progress, error);
    return trace_classic(lighting, progress, error);
}
