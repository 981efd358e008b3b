#include "editor/bake/final/gather.h"

/* From one ray to the next, its sample point moves round the vertex by the root of 10 turns. That
 * has little in common with the golden angle, so each point gets directions from all round. */
#define POINT_STRIDE 0x298b075bU

ScGatherer *sc_gatherer_new(const ScMixer *mixer, const ScLamps *lamps, const ScEmitters *emitters)
{
    ScGatherer *gatherer = g_new(ScGatherer, 1);
    *gatherer =
        (ScGatherer){sc_fibonacci_hemisphere(mixer->rays), sc_fibonacci_hemisphere(SC_CRACK_RAYS),
                     sc_path_tracer_new(lamps, emitters)};
    return gatherer;
}

void sc_gatherer_free(ScGatherer *gatherer)
{
    g_free(gatherer->directions);
    g_free(gatherer->crack_directions);
    sc_path_tracer_free(gatherer->path_tracer);
    g_free(gatherer);
}

float sc_gathered_level(const ScGathered *gathered, const ScMixer *mixer)
{
    const vec3s sum = glms_vec3_add(glms_vec3_add(gathered->sky, gathered->ground),
                                    glms_vec3_add(gathered->sun, gathered->other));
    return glms_vec3_hadd(sum) / 3 - gathered->shut_off -
           (mixer->bounced ? 0 : gathered->blocked / mixer->rays);
}

/* The patch's tangent frame, with a random twist so that neighbours do not share their sampling
 * errors. */
static mat3s frame_of(const ScSamplePoints *points)
{
    mat3s frame = {.col[2] = points->sample->normal};
    vec3s across;
    vec3s up;
    sc_tangent_frame(frame.col[2], &across, &up);
    double sine;
    double cosine;
    sc_sin_cos(360.0 * sc_unit_float(points->seed), &sine, &cosine);
    frame.col[0] = sc_vec3_step(glms_vec3_scale(across, cosine), up, sine);
    frame.col[1] = glms_vec3_cross(frame.col[2], frame.col[0]);
    return frame;
}

/* With a smoothed normal, some directions point into the face itself; those are mirrored out of
 * it. */
static ScRay ray_from(const ScSamplePoint *point, vec3s direction)
{
    const float height = glms_vec3_dot(direction, point->normal);
    return (ScRay){point->origin, sc_vec3_step(direction, point->normal, -2 * MIN(height, 0))};
}

/* Running sums over the rays of one patch. */
typedef struct {
    ScGathered sum;          /* without the sky and ground that rays reach directly */
    int sent[2], escaped[2]; /* going down, and up */
    float levels, squares;
} RaySums;

/* Where no light bounces, all that matters is whether a ray is blocked nearby. */
static void trace_batch(ScTracer *tracer, const ScGatherer *gatherer, ScRayBatch *batch,
                        ScGathered *sum)
{
    if (tracer->mixer->bounced) {
        tracer->rays += batch->count;
        sc_ray_scene_nearest_fan(tracer->scene, batch->rays, batch->count, batch->hits);
        sc_path_tracer_trace(tracer, gatherer->path_tracer, batch, sum);
        return;
    }
    bool blocked[SC_RAY_BATCH];
    sc_tracer_blocked(tracer, batch->rays, batch->count, tracer->mixer->settings->ao_radius,
                      blocked);
    for (int i = 0; i < batch->count; i++)
        batch->hits[i].distance = blocked[i] ? 0 : INFINITY;
}

static void count_in(const ScMixer *mixer, const ScRayBatch *batch, const bool *up, RaySums *sums)
{
    for (int i = 0; i < batch->count; i++) {
        const bool escaped = mixer->bounced && isinf(batch->hits[i].distance);
        const bool blocked = batch->hits[i].distance < mixer->settings->ao_radius;
        /* As sc_gathered_level() would be if every ray brought the same. */
        const float level = batch->levels[i] + escaped - (blocked && !mixer->bounced);
        sums->sum.blocked += blocked;
        sums->sent[up[i]]++;
        sums->escaped[up[i]] += escaped;
        sums->levels += level;
        sums->squares += level * level;
    }
}

/* Adds the sky and ground light that arrives with no bounce. The split between the two follows
 * exactly from the normal, so rays only estimate how much is unblocked. */
static void add_direct_sky(ScGathered *sum, const RaySums *sums, vec3s normal)
{
    const float up = 0.5F + 0.5F * CLAMP(normal.y, -1, 1);
    float open[2];
    for (int i = 0; i < 2; i++) {
        const int side = sums->sent[i] > 0 ? i : 1 - i;
        open[i] = (float)sums->escaped[side] / sums->sent[side];
    }
    sum->ground = glms_vec3_adds(sum->ground, (1 - up) * open[0]);
    sum->sky = glms_vec3_adds(sum->sky, up * open[1]);
}

ScGathered sc_gather(ScTracer *tracer, const ScGatherer *gatherer, const ScSamplePoints *points,
                     int rays, float *variance, ScIndirect *indirect)
{
    const ScMixer *mixer = tracer->mixer;
    *variance = 0;
    if (rays == 0)
        return (ScGathered){0};
    const mat3s frame = frame_of(points);
    const vec3s *directions =
        rays == mixer->rays ? gatherer->directions : gatherer->crack_directions;
    RaySums sums = {0};
    ScRayBatch batch;
    batch.seed = points->seed;
    batch.indirect = (ScIndirect){0};
    uint32_t turn = sc_hash_bits(~points->seed);
    for (int first = 0; first < rays; first += SC_RAY_BATCH) {
        bool up[SC_RAY_BATCH] = {0};
        batch.count = MIN(rays - first, SC_RAY_BATCH);
        for (int i = 0; i < batch.count; i++) {
            const vec3s direction = glms_mat3_mulv(frame, directions[first + i]);
            const int point = points->around[(uint64_t)turn * points->count >> 32U];
            batch.rays[i] = ray_from(&points->points[point], direction);
            batch.levels[i] = 0;
            up[i] = direction.y >= 0;
            turn += POINT_STRIDE;
        }
        trace_batch(tracer, gatherer, &batch, &sums.sum);
        count_in(mixer, &batch, up, &sums);
    }
    const float share = 1.0F / rays;
    *indirect = (ScIndirect){.albedo = glms_vec3_scale(batch.indirect.albedo, share),
                             .hits = batch.indirect.hits * share};
    sc_gathered_add(&indirect->light, &batch.indirect.light, share);
    ScGathered mean = indirect->light;
    sc_gathered_add(&mean, &sums.sum, share);
    mean.blocked = sums.sum.blocked * ((float)mixer->rays / rays);
    add_direct_sky(&mean, &sums, points->sample->normal);
    const float spread = sums.squares - sums.levels * sums.levels / rays;
    *variance = MAX(spread, 0) / rays / rays;
    return mean;
}
