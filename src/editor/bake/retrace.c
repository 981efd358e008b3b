#include "editor/bake/retrace.h"

#include "editor/bake/classic.h"
#include "editor/bake/sky-reach.h"
#include "editor/threads/parallel.h"

#define VERTICES_PER_RUN 64
#define RUNS_PER_BATCH 4
#define MAX_OCCLUSION_RAYS SC_PACKET
/* A lower limit on the unoccluded fraction, since the ratio of two small estimates is mostly
 * noise. */
#define MIN_OPENNESS 0.25F
/* Soft shadows fade into hard ones over about this much of the sun's turn. In radians. */
#define SOFT_SHADOW_TURN 0.3F
/* A vertex whose share of the sun is off by more than this has crossed a shadow's edge. */
#define MAX_PENUMBRA 0.9F

/* Some vertices of one receiver. */
typedef struct {
    size_t first, end;
    ScStale stale;  /* at all of them */
    float softness; /* what remains of soft shadows after the sun's turn, from 0 to 1 */
} Run;

typedef struct {
    ScLighting *lighting;
    GArray *runs;
    ScClassic classic;
} Work;

/* Bounced light is too slow to trace here, so it is scaled by the change in the unoccluded
 * fraction. */
static void redo_occlusion(const Work *work, size_t vertex, ScStale stale, size_t *rays)
{
    const ScMixer *mixer = &work->lighting->mixer;
    const ScSample *sample = &work->lighting->samples[vertex];
    ScGathered *gathered = &work->lighting->terms[vertex].gathered;
    const float was_open = 1 - gathered->blocked / mixer->rays;
    sc_classic_occlude(&work->classic, sample, 1, &work->lighting->terms[vertex], rays);
    const float open = 1 - gathered->blocked / work->classic.rays;
    gathered->blocked = (1 - open) * mixer->rays;
    if (stale & SC_STALE_GATHERED) {
        gathered->sky = glms_vec3_broadcast(open * (0.5F + 0.5F * sample->normal.y));
        gathered->ground = glms_vec3_broadcast(open * (0.5F - 0.5F * sample->normal.y));
    } else if (!(stale & SC_STALE_RADIUS)) {
        const float ratio = (MIN_OPENNESS + open) / (MIN_OPENNESS + was_open);
        gathered->sky = glms_vec3_scale(gathered->sky, ratio);
        gathered->ground = glms_vec3_scale(gathered->ground, ratio);
    }
}

/* One ray gives a hard shadow. The soft one from before fades into it, so that the first small turn
 * of the sun does not make the whole level jump. */
static void redo_sun(const Work *work, const Run *run, size_t *rays)
{
    const ScLighting *lighting = work->lighting;
    const size_t count = run->end - run->first;
    const uint8_t *own = lighting->stale + run->first;
    const ScStale any = SC_STALE_SUN | SC_STALE_SUN_TURNED;
    bool sunny[VERTICES_PER_RUN] = {0};
    for (size_t i = 0; i < count; i++)
        sunny[i] = (run->stale | own[i]) & any;
    sc_classic_see_sun(&work->classic, lighting->samples + run->first, count, sunny, rays);
    for (size_t i = 0; i < count; i++) {
        const ScStale stale = run->stale | own[i];
        if (!(stale & any))
            continue;
        const float hard = sunny[i];
        float *seen = &lighting->terms[run->first + i].sun_seen;
        const bool fades = !(stale & SC_STALE_SUN) && fabsf(*seen - hard) <= MAX_PENUMBRA;
        *seen = fades ? hard + run->softness * (*seen - hard) : hard;
    }
}

static void guess_sky_reach(const Work *work, size_t vertex, size_t *rays)
{
    const ScSample *sample = &work->lighting->samples[vertex];
    const ScSkyQuery query = {&(ScRay){sample->origin, sample->normal}, 1, sample->normal,
                              .quick = true};
    const ScSkyReach reach = sc_sky_reach(work->classic.scene, &query);
    work->lighting->terms[vertex].gathered.shut_off = reach.shut_off;
    *rays += reach.rays;
}

static void retrace_runs(size_t first, size_t end, gpointer data)
{
    const Work *work = data;
    ScLighting *lighting = work->lighting;
    size_t rays = 0;
    for (size_t i = first; i < end; i++) {
        const Run *run = &g_array_index(work->runs, Run, i);
        redo_sun(work, run, &rays);
        for (size_t vertex = run->first; vertex < run->end; vertex++) {
            const ScSample *sample = &lighting->samples[vertex];
            const ScStale stale = run->stale | lighting->stale[vertex];
            lighting->stale[vertex] = 0;
            if ((stale & (SC_STALE_OCCLUSION | SC_STALE_RADIUS)) && work->classic.rays > 0)
                redo_occlusion(work, vertex, stale, &rays);
            if ((stale & SC_STALE_GATHERED) && lighting->mixer.shuts_out_sky)
                guess_sky_reach(work, vertex, &rays);
            if (stale & SC_STALE_LAMPS)
                lighting->terms[vertex].lamps = sc_classic_lamps(&work->classic, sample, &rays);
        }
    }
    lighting->rays += rays;
}

/* Returns the box around the receivers that need rays. */
static ScBounds take_runs(ScLighting *lighting, GArray *runs)
{
    ScBounds bounds = sc_bounds_empty();
    for (guint i = 0; i < lighting->receiver_count; i++) {
        ScReceiver *receiver = &lighting->receivers[i];
        if (!receiver->wanted)
            continue;
        if (receiver->partly_stale || (receiver->stale & ~SC_STALE_COLOR)) {
            bounds = sc_bounds_union(bounds, receiver->bounds);
            const float softness = expf(-receiver->sun_turn / SOFT_SHADOW_TURN);
            const size_t end = receiver->first + receiver->mesh->data.vertex_count;
            for (size_t first = receiver->first; first < end; first += VERTICES_PER_RUN) {
                const Run run = {first, MIN(first + VERTICES_PER_RUN, end), receiver->stale,
                                 softness};
                g_array_append_val(runs, run);
            }
        }
        receiver->stale = 0;
        receiver->sun_turn = 0;
        receiver->partly_stale = false;
    }
    return bounds;
}

bool sc_retrace(ScLighting *lighting, ScProgress *progress, GError **error)
{
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(Run));
    const ScBounds bounds = take_runs(lighting, runs);
    if (runs->len == 0)
        return true;
    if (!sc_lighting_complete_scene(lighting, error))
        return false;
    const int rays = MIN(lighting->mixer.rays, MAX_OCCLUSION_RAYS);
    g_autoptr(ScLamps) lamps = sc_lamps_new(lighting->level, lighting->bounds);
    sc_lamps_find_housings(lamps, lighting->scene, lighting->inside_out, bounds, lighting->threads);
    g_autofree vec3s *hemisphere = sc_fibonacci_hemisphere(rays);
    Work work = {lighting, runs, {&lighting->mixer, lighting->scene, lamps, hemisphere, rays}};
    return sc_parallel_for(runs->len, RUNS_PER_BATCH, lighting->threads, retrace_runs, &work,
                           progress, error);
}
