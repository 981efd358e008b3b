#include "editor/bake/retrace.h"

#include "editor/bake/casters.h"
#include "editor/bake/classic.h"
#include "editor/threads/parallel.h"

#define VERTICES_PER_BATCH 256
#define MAX_OCCLUSION_RAYS SC_PACKET
/* A lower limit on the unoccluded fraction, since the ratio of two small estimates is mostly
 * noise. */
#define MIN_OPENNESS 0.25F

typedef enum {
    OCCLUSION = 1 << 0,
    SUN = 1 << 1,
    LAMPS = 1 << 2,
    EVERY_TERM = OCCLUSION | SUN | LAMPS,
} Terms;

/* Some vertices of one receiver. */
typedef struct {
    size_t first, end;
    ScReceiverChange change;
} Run;

typedef struct {
    ScLighting *lighting;
    const ScStaleTerms *stale;
    ScBounds lit[2]; /* by lamps that changed, or that shine on tiles that did */
    GArray *runs;
    ScClassic classic;
} Work;

/* Which terms are stale inside a box: that of an unchanged receiver, or of one of its vertices. */
static Terms stale_within(const Work *work, ScBounds bounds)
{
    const ScMixer *mixer = &work->lighting->mixer;
    const ScStaleTerms *stale = work->stale;
    Terms terms = (stale->sun ? SUN : 0) | (stale->occlusion ? OCCLUSION : 0);
    for (int i = 0; i < 2; i++) {
        terms |= sc_bounds_overlap(work->lit[i], bounds) ? LAMPS : 0;
        if (sc_bounds_is_empty(stale->geometry[i]))
            continue;
        const ScBounds near = sc_bounds_grow(stale->geometry[i], mixer->settings->ao_radius);
        terms |= sc_bounds_overlap(near, bounds) ? OCCLUSION : 0;
        terms |= sc_box_may_shade(stale->geometry[i], bounds, mixer->to_sun) ? SUN : 0;
    }
    return terms;
}

/* Bounced light is too slow to trace here, so it is scaled by the change in the unoccluded
 * fraction. */
static void redo_occlusion(const Work *work, size_t vertex, bool is_new, size_t *rays)
{
    const ScMixer *mixer = &work->lighting->mixer;
    const ScSample *sample = &work->lighting->samples[vertex];
    ScGathered *gathered = &work->lighting->terms[vertex].gathered;
    const float was_open = 1 - gathered->blocked / mixer->rays;
    sc_classic_occlude(&work->classic, sample, 1, &work->lighting->terms[vertex], rays);
    const float open = 1 - gathered->blocked / work->classic.rays;
    gathered->blocked = (1 - open) * mixer->rays;
    if (is_new) {
        gathered->sky = glms_vec3_broadcast(open * (0.5F + 0.5F * sample->normal.y));
        gathered->ground = glms_vec3_broadcast(open * (0.5F - 0.5F * sample->normal.y));
    } else if (!work->stale->occlusion) {
        const float ratio = (MIN_OPENNESS + open) / (MIN_OPENNESS + was_open);
        gathered->sky = glms_vec3_scale(gathered->sky, ratio);
        gathered->ground = glms_vec3_scale(gathered->ground, ratio);
    }
}

static void retrace_runs(size_t first, size_t end, gpointer data)
{
    const Work *work = data;
    ScLighting *lighting = work->lighting;
    size_t rays = 0;
    for (size_t i = first; i < end; i++) {
        const Run *run = &g_array_index(work->runs, Run, i);
        for (size_t vertex = run->first; vertex < run->end; vertex++) {
            const ScSample *sample = &lighting->samples[vertex];
            const Terms terms =
                run->change == SC_RECEIVER_KEPT
                    ? stale_within(work, (ScBounds){sample->position, sample->position})
                    : EVERY_TERM;
            if ((terms & OCCLUSION) && work->classic.rays > 0)
                redo_occlusion(work, vertex, run->change == SC_RECEIVER_NEW, &rays);
            if (terms & SUN)
                lighting->terms[vertex].sun_seen =
                    sc_classic_sun_seen(&work->classic, sample, &rays);
            if (terms & LAMPS)
                lighting->terms[vertex].lamps = sc_classic_lamps(&work->classic, sample, &rays);
        }
    }
    lighting->rays += rays;
}

static void find_lit(Work *work, const ScLamps *lamps)
{
    for (int i = 0; i < 2; i++) {
        work->lit[i] = work->stale->lamps[i];
        for (guint j = 0; j < sc_lamps_count(lamps); j++) {
            const ScBounds reach = sc_lamp_reach(sc_lamps_at(lamps, j));
            if (sc_bounds_overlap(reach, work->stale->geometry[i]))
                work->lit[i] = sc_bounds_union(work->lit[i], reach);
        }
    }
}

/* Gives new samples to what has moved. Returns the box around all that is stale. */
static ScBounds find_runs(const Work *work)
{
    const ScLighting *lighting = work->lighting;
    ScBounds bounds = sc_bounds_empty();
    for (guint i = 0; i < lighting->receiver_count; i++) {
        const ScReceiver *receiver = &lighting->receivers[i];
        const ScReceiverChange change = work->stale->receivers[i];
        if (change != SC_RECEIVER_KEPT)
            sc_samples_of_tile(receiver->tile, receiver->mesh, lighting->samples + receiver->first);
        else if (stale_within(work, receiver->bounds) == 0)
            continue;
        bounds = sc_bounds_union(bounds, receiver->bounds);
        const size_t end = receiver->first + receiver->mesh->data.vertex_count;
        for (size_t first = receiver->first; first < end; first += VERTICES_PER_BATCH) {
            const Run run = {first, MIN(first + VERTICES_PER_BATCH, end), change};
            g_array_append_val(work->runs, run);
        }
    }
    return bounds;
}

static bool trace_runs(Work *work, ScLamps *lamps, ScBounds bounds, ScProgress *progress,
                       GError **error)
{
    const size_t runs_per_batch = 4;
    ScLighting *lighting = work->lighting;
    g_autoptr(ScRayScene) partial = NULL;
    if (lighting->scene == NULL) {
        partial = sc_casters_scene_new(lighting->level, &lighting->sky, bounds, lighting->threads,
                                       lighting->inside_out, error);
        if (partial == NULL)
            return false;
    }
    /* A ray scene that covers the whole level is kept for the next edit. */
    if (partial != NULL && glms_vec3_eqv(bounds.min, lighting->bounds.min) &&
        glms_vec3_eqv(bounds.max, lighting->bounds.max))
        lighting->scene = g_steal_pointer(&partial);
    work->classic.scene = partial != NULL ? partial : lighting->scene;
    sc_lamps_find_housings(lamps, work->classic.scene, lighting->inside_out, bounds,
                           lighting->threads);
    return sc_parallel_for(work->runs->len, runs_per_batch, lighting->threads, retrace_runs, work,
                           progress, error);
}

bool sc_retrace(ScLighting *lighting, const ScStaleTerms *stale, ScProgress *progress,
                GError **error)
{
    const bool rebuilt =
        !sc_bounds_is_empty(stale->geometry[0]) || !sc_bounds_is_empty(stale->geometry[1]);
    if (rebuilt)
        sc_lighting_drop_scene(lighting);
    const int rays = MIN(lighting->mixer.rays, MAX_OCCLUSION_RAYS);
    g_autoptr(ScLamps) lamps = sc_lamps_new(lighting->level, lighting->bounds);
    g_autofree vec3s *hemisphere = sc_fibonacci_hemisphere(rays);
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(Run));
    Work work = {
        lighting, stale, .runs = runs,
        .classic = {&lighting->mixer, .lamps = lamps, .hemisphere = hemisphere, .rays = rays}};
    find_lit(&work, lamps);
    const ScBounds bounds = find_runs(&work);
    /* The classic sun and lamps come out just as in a fresh bake. */
    const bool final = lighting->mixer.settings->quality == SC_QUALITY_FINAL;
    const bool lamps_changed =
        !sc_bounds_is_empty(stale->lamps[0]) || !sc_bounds_is_empty(stale->lamps[1]);
    if (rebuilt || stale->occlusion || (final && (stale->sun || lamps_changed)))
        lighting->approximate = true;
    return runs->len == 0 || trace_runs(&work, lamps, bounds, progress, error);
}
