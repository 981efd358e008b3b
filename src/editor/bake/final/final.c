#include "editor/bake/final/final.h"

#include "editor/bake/final/direct.h"
#include "editor/bake/final/gather.h"
#include "editor/bake/final/sharing.h"
#include "editor/parallel.h"

/* Small enough to share out evenly and to cancel promptly. */
#define PATCHES_PER_BATCH 32

typedef struct {
    ScSharing sharing;
    const ScSources *sources;
    const ScGatherer *gatherer;
} Work;

static void light_patch(const Work *work, ScTracer *tracer, const ScLightSpots *spots,
                        uint32_t patch)
{
    const ScSharing *sharing = &work->sharing;
    ScTerms *terms = &sharing->lighting->terms[patch];
    terms->gathered = sc_gather(tracer, work->gatherer, spots, &sharing->variances[patch]);
    terms->sun_seen = sc_direct_sun_seen(tracer, work->sources, spots);
    terms->lamps = sc_direct_lamps(tracer, work->sources, spots);
    sharing->anchors[patch] =
        sharing->patches->buried[patch] ? spots->spots[0].origin : spots->sample->origin;
    sharing->states[patch] = SC_PATCH_LIT;
}

/* What is still buried after filling has no visible surface to go by, and is lit as it lies. */
static void light_patches(size_t first, size_t end, gpointer data)
{
    const Work *work = data;
    const ScSharing *sharing = &work->sharing;
    ScTracer tracer = sc_tracer_of(sharing->lighting);
    for (uint32_t patch = first; patch < end; patch++) {
        ScLightSpots spots = {.sample = &tracer.samples[patch]};
        if (sharing->states[patch] == SC_PATCH_WANTED)
            sc_spots_find(&spots, &tracer, sharing->patches, patch);
        else if (sharing->states[patch] == SC_PATCH_BURIED)
            sc_spots_use_vertex(&spots);
        else
            continue;
        if (spots.count > 0)
            light_patch(work, &tracer, &spots, patch);
        else
            sharing->states[patch] = SC_PATCH_BURIED;
    }
    sharing->lighting->rays += tracer.rays;
}

static void hand_to_vertices(const ScSharing *sharing)
{
    ScLighting *lighting = sharing->lighting;
    for (size_t vertex = 0; vertex < lighting->vertices; vertex++) {
        const uint32_t patch = sharing->patches->patch_of[vertex];
        if (sharing->states[patch] != SC_PATCH_LIT)
            continue;
        lighting->terms[vertex] = lighting->terms[patch];
        lighting->samples[vertex] = lighting->samples[patch];
        lighting->samples[vertex].origin = sharing->anchors[patch];
    }
}

/* A vertex of a glowing face shines itself, whatever patch it is in. */
static void add_own_glow(ScLighting *lighting)
{
    const ScScenery *scenery = lighting->scenery;
    g_autofree bool *done = g_new0(bool, lighting->vertices);
    for (size_t i = 0; i < scenery->face_count; i++) {
        const vec3s glow = sc_scenery_finish(scenery, &scenery->faces[i])->glow;
        for (int corner = 0; !glms_vec3_eq(glow, 0) && corner < 3; corner++) {
            const uint32_t vertex = scenery->faces[i].corners[corner];
            vec3s *other = &lighting->terms[vertex].gathered.other;
            if (!done[vertex])
                *other = glms_vec3_add(*other, glow);
            done[vertex] = true;
        }
    }
}

static bool light_all(Work *work, ScProgress *progress, GError **error)
{
    const ScLighting *lighting = work->sharing.lighting;
    return sc_parallel_for(lighting->vertices, PATCHES_PER_BATCH, lighting->threads, light_patches,
                           work, progress, error);
}

bool sc_trace_final(ScLighting *lighting, ScProgress *progress, GError **error)
{
    if (!sc_scenery_build(lighting, error) || sc_progress_cancelled(progress, error))
        return false;
    g_autoptr(ScPatches) patches = sc_patches_new(lighting);
    g_autoptr(ScLamps) lamps = sc_lamps_new(lighting->level, lighting->bounds);
    sc_lamps_find_housings(lamps, lighting->scene, lighting->inside_out, lighting->bounds,
                           lighting->threads);
    ScTracer tracer = sc_tracer_of(lighting);
    g_autoptr(ScSources) sources = sc_sources_new(&tracer, lamps);
    lighting->rays += tracer.rays;
    g_autoptr(ScGatherer) gatherer = sc_gatherer_new(&lighting->mixer, lamps);
    g_autofree uint8_t *states = g_new0(uint8_t, lighting->vertices);
    g_autofree float *variances = g_new(float, lighting->vertices);
    g_autofree vec3s *anchors = g_new(vec3s, lighting->vertices);
    Work work = {{lighting, patches, states, variances, anchors}, sources, gatherer};

    sc_sharing_choose(&work.sharing);
    if (!light_all(&work, progress, error))
        return false;
    sc_sharing_smooth(&work.sharing);
    sc_sharing_lift_wall_feet(&work.sharing);
    sc_sharing_fill(&work.sharing);
    if (!light_all(&work, progress, error))
        return false;
    hand_to_vertices(&work.sharing);
    add_own_glow(lighting);
    return true;
}
