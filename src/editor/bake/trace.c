#include "editor/bake/trace.h"

#include "editor/bake/area-trace.h"
#include "editor/bake/casters.h"
#include "editor/bake/classic.h"
#include "editor/bake/final/final.h"
#include "editor/threads/parallel.h"

/* Small enough to share out evenly and to cancel promptly. */
#define VERTICES_PER_BATCH 128
#define TILES_PER_BATCH 64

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
    bool sunny[VERTICES_PER_BATCH];
    memset(sunny, true, sizeof sunny);
    sc_classic_see_sun(&work->classic, samples + first, end - first, sunny, &rays);
    for (size_t i = first; i < end; i++) {
        terms[i].sun_seen = sunny[i - first];
        terms[i].lamps = sc_classic_lamps(&work->classic, &samples[i], &rays);
    }
    work->lighting->rays += rays;
}

static bool trace_classic(ScLighting *lighting, ScProgress *progress, GError **error)
{
    if (lighting->whole)
        sc_lighting_complete_scene(lighting, error);
    else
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

static bool trace_terms(ScLighting *lighting, ScProgress *progress, GError **error)
{
    if (lighting->vertices == 0)
        return true;
    lighting->sky = sc_sky_box_find(lighting->level);
    sc_lighting_reserve(lighting, lighting->vertices);
    sc_parallel_for(lighting->receiver_count, TILES_PER_BATCH, lighting->threads, sample_tiles,
                    lighting, NULL, NULL);
    if (lighting->mixer.settings->quality == SC_QUALITY_FINAL)
        return sc_trace_final(lighting, progress, error);
    return trace_classic(lighting, progress, error);
}

bool sc_lighting_trace(ScLighting *lighting, ScProgress *progress, GError **error)
{
    return trace_terms(lighting, progress, error) &&
           sc_trace_areas(lighting, trace_terms, progress, error);
}
