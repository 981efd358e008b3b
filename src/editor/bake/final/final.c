#include "editor/bake/final/final.h"

#include "editor/bake/final/direct.h"
#include "editor/bake/final/filter.h"
#include "editor/bake/final/gather.h"
#include "editor/bake/final/glow.h"
#include "editor/bake/final/world-builder.h"
#include "editor/bake/sky-reach.h"
#include "editor/threads/parallel.h"

/* Small enough to share out evenly and to cancel promptly. */
#define PATCHES_PER_BATCH 32
/* As sc_gathered_level() has it, which is 1 under an open sky. */
#define MAX_CRACK_LEVEL 0.06F

typedef struct {
    ScPatchFilter filter;
    const ScAreaLights *area_lights;
    const ScGatherer *gatherer;
    const ScEmitters *emitters;
} Work;

static float shut_off_at(ScTracer *tracer, const ScSamplePoints *points, float *variance)
{
    ScRay surface[SC_MAX_SAMPLE_POINTS];
    for (int i = 0; i < points->count; i++)
        surface[i] = (ScRay){points->points[i].origin, points->points[i].normal};
    const ScSkyQuery query = {surface, points->count, points->sample->normal,
                              sc_unit_float(points->seed)};
    const ScSkyReach reach = sc_sky_reach(tracer->scene, &query);
    tracer->rays += reach.rays;
    *variance += reach.variance;
    return reach.shut_off;
}

/* Only a few paths find their way into a crack, so by chance it could come out black. A buried
 * vertex that is dark is therefore traced again, with more rays. */
static ScGathered gather_at(const Work *work, ScTracer *tracer, const ScSamplePoints *points,
                            uint32_t patch)
{
    const ScPatchFilter *filter = &work->filter;
    const ScMixer *mixer = tracer->mixer;
    float *variance = &filter->variances[patch];
    ScIndirect *indirect = mixer->bounced ? &filter->indirect[patch] : &(ScIndirect){0};
    ScGathered gathered =
        sc_gather(tracer, work->gatherer, points, mixer->rays, variance, indirect);
    if (mixer->bounced && filter->patches->buried[patch] && 2 * mixer->rays <= SC_CRACK_RAYS &&
        sc_gathered_level(&gathered, mixer) < MAX_CRACK_LEVEL)
        gathered = sc_gather(tracer, work->gatherer, points, SC_CRACK_RAYS, variance, indirect);
    return gathered;
}

static void light_patch(const Work *work, ScTracer *tracer, const ScSamplePoints *points,
                        uint32_t patch)
{
    const ScPatchFilter *filter = &work->filter;
    ScTerms *terms = &filter->lighting->terms[patch];
    filter->anchors[patch] =
        filter->patches->buried[patch] ? points->points[0].origin : points->sample->origin;
    terms->gathered = gather_at(work, tracer, points, patch);
    if (tracer->mixer->shuts_out_sky)
        terms->gathered.shut_off = shut_off_at(tracer, points, &filter->variances[patch]);
    terms->gathered.other = glms_vec3_add(
        terms->gathered.other, sc_glow_direct(tracer, work->emitters, points,
                                              filter->anchors[patch], &filter->variances[patch]));
    sc_direct_light(tracer, work->area_lights, points, terms);
    filter->states[patch] = SC_PATCH_LIT;
}

/* A patch that is still buried after filling has no lit neighbour, so it is lit from its own
 * vertex. */
static void light_patches(size_t first, size_t end, gpointer data)
{
    const Work *work = data;
    const ScPatchFilter *filter = &work->filter;
    ScTracer tracer = sc_tracer_of(filter->lighting);
    for (uint32_t patch = first; patch < end; patch++) {
        ScSamplePoints points = {.sample = &tracer.samples[patch]};
        if (filter->states[patch] == SC_PATCH_WANTED)
            sc_sample_points_find(&points, &tracer, filter->patches, patch);
        else if (filter->states[patch] == SC_PATCH_BURIED)
            sc_sample_points_use_vertex(&points);
        else
            continue;
        if (points.count > 0)
            light_patch(work, &tracer, &points, patch);
        else
            filter->states[patch] = SC_PATCH_BURIED;
    }
    filter->lighting->rays += tracer.rays;
}

static void copy_to_vertices(const ScPatchFilter *filter)
{
    ScLighting *lighting = filter->lighting;
    for (size_t vertex = 0; vertex < lighting->vertices; vertex++) {
        const uint32_t patch = filter->patches->patch_of[vertex];
        if (filter->states[patch] != SC_PATCH_LIT)
            continue;
        lighting->terms[vertex] = lighting->terms[patch];
        lighting->samples[vertex] = lighting->samples[patch];
        lighting->samples[vertex].origin = filter->anchors[patch];
    }
}

/* Adds the emission of a vertex's own material, which the rest of its patch may not share. */
static void add_own_glow(ScLighting *lighting)
{
    const ScWorldMesh *world = lighting->world;
    g_autofree bool *done = g_new0(bool, lighting->vertices);
    for (size_t i = 0; i < world->face_count; i++) {
        const vec3s glow = sc_world_mesh_material(world, &world->faces[i])->glow;
        for (int corner = 0; !glms_vec3_eq(glow, 0) && corner < 3; corner++) {
            const uint32_t vertex = world->faces[i].corners[corner];
            vec3s *other = &lighting->terms[vertex].gathered.other;
            if (!done[vertex])
                *other = glms_vec3_add(*other, glow);
            done[vertex] = true;
        }
    }
}

static bool light_all(Work *work, ScProgress *progress, GError **error)
{
    const ScLighting *lighting = work->filter.lighting;
    return sc_parallel_for(lighting->vertices, PATCHES_PER_BATCH, lighting->threads, light_patches,
                           work, progress, error);
}

bool sc_trace_final(ScLighting *lighting, ScProgress *progress, GError **error)
{
    if (!sc_world_mesh_build(lighting, error) || sc_progress_cancelled(progress, error))
        return false;
    g_autoptr(ScPatches) patches = sc_patches_new(lighting);
    g_autoptr(ScLamps) lamps = sc_lamps_new(lighting->level, lighting->bounds);
    sc_lamps_find_housings(lamps, lighting->scene, lighting->inside_out, lighting->bounds,
                           lighting->threads);
    ScTracer tracer = sc_tracer_of(lighting);
    g_autoptr(ScAreaLights) area_lights = sc_area_lights_new(&tracer, lamps);
    lighting->rays += tracer.rays;
    g_autoptr(ScEmitters) emitters = sc_emitters_new(lighting);
    g_autoptr(ScGatherer) gatherer = sc_gatherer_new(&lighting->mixer, lamps, emitters);
    g_autofree uint8_t *states = g_new0(uint8_t, lighting->vertices);
    g_autofree float *variances = g_new(float, lighting->vertices);
    g_autofree vec3s *anchors = g_new(vec3s, lighting->vertices);
    g_autofree ScIndirect *indirect =
        lighting->mixer.bounced ? g_new(ScIndirect, lighting->vertices) : NULL;
    Work work = {
        {lighting, patches, states, variances, anchors, indirect}, area_lights, gatherer, emitters};

    sc_patch_filter_choose(&work.filter);
    if (!light_all(&work, progress, error))
        return false;
    sc_patch_filter_smooth(&work.filter);
    sc_patch_filter_brighten_wall_bases(&work.filter);
    sc_patch_filter_fill(&work.filter);
    if (!light_all(&work, progress, error))
        return false;
    copy_to_vertices(&work.filter);
    add_own_glow(lighting);
    return true;
}
