#include "editor/bake/final/gather.h"

ScGatherer *sc_gatherer_new(const ScMixer *mixer, const ScLamps *lamps)
{
    ScGatherer *gatherer = g_new(ScGatherer, 1);
    *gatherer = (ScGatherer){sc_fibonacci_hemisphere(mixer->rays), sc_pathfinder_new(lamps)};
    return gatherer;
}

void sc_gatherer_free(ScGatherer *gatherer)
{
    g_free(gatherer->directions);
    sc_pathfinder_free(gatherer->pathfinder);
    g_free(gatherer);
}

float sc_gathered_level(const ScGathered *gathered, const ScMixer *mixer)
{
    const vec3s sum = glms_vec3_add(glms_vec3_add(gathered->sky, gathered->ground),
                                    glms_vec3_add(gathered->sun, gathered->other));
    return glms_vec3_hadd(sum) / 3 - (mixer->bounced ? 0 : gathered->blocked / mixer->rays);
}

/* Turned by an angle of the patch's own, so that neighbours err differently. */
static mat3s frame_of(const ScLightSpots *spots)
{
    mat3s frame = {.col[2] = spots->sample->normal};
    vec3s across;
    vec3s up;
    sc_tangent_frame(frame.col[2], &across, &up);
    double sine;
    double cosine;
    sc_sin_cos(360.0 * sc_fraction_of(spots->seed), &sine, &cosine);
    frame.col[0] = sc_vec3_step(glms_vec3_scale(across, cosine), up, sine);
    frame.col[1] = glms_vec3_cross(frame.col[2], frame.col[0]);
    return frame;
}

/* A smooth normal sends some rays into the face itself; they are mirrored out of it. */
static ScRay ray_from(const ScLightSpot *spot, vec3s direction)
{
    const float height = glms_vec3_dot(direction, spot->normal);
    return (ScRay){spot->origin, sc_vec3_step(direction, spot->normal, -2 * MIN(height, 0))};
}

/* Of a patch's rays so far. */
typedef struct {
    ScGathered sum;          /* but for the sky and ground that they meet directly */
    int sent[2], escaped[2]; /* going down, and up */
    float levels, squares;
} Tally;

/* Where no light bounces or glows, all that matters is whether a ray is blocked nearby. */
static void trace_wave(ScTracer *tracer, const ScGatherer *gatherer, ScWave *wave, ScGathered *sum)
{
    if (tracer->mixer->bounced || tracer->scenery->glows) {
        tracer->rays += wave->count;
        sc_ray_scene_nearest_fan(tracer->scene, wave->rays, wave->count, wave->hits);
        sc_paths_follow(tracer, gatherer->pathfinder, wave, sum);
        return;
    }
    bool blocked[SC_WAVE];
    sc_tracer_blocked(tracer, wave->rays, wave->count, tracer->mixer->settings->ao_radius, blocked);
    for (int i = 0; i < wave->count; i++)
        wave->hits[i].distance = blocked[i] ? 0 : INFINITY;
}

static void count_in(const ScMixer *mixer, const ScWave *wave, const bool *up, Tally *tally)
{
    for (int i = 0; i < wave->count; i++) {
        const bool escaped = mixer->bounced && isinf(wave->hits[i].distance);
        const bool blocked = wave->hits[i].distance < mixer->settings->ao_radius;
        /* As sc_gathered_level() would be if every ray brought the same. */
        const float level = wave->levels[i] + escaped - (blocked && !mixer->bounced);
        tally->sum.blocked += blocked;
        tally->sent[up[i]]++;
        tally->escaped[up[i]] += escaped;
        tally->levels += level;
        tally->squares += level * level;
    }
}

/* How much of the hemisphere is sky is known exactly; rays need only tell how much is open. */
static void add_open_air(ScGathered *sum, const Tally *tally, vec3s normal)
{
    const float up = 0.5F + 0.5F * CLAMP(normal.y, -1, 1);
    float open[2];
    for (int i = 0; i < 2; i++) {
        const int side = tally->sent[i] > 0 ? i : 1 - i;
        open[i] = (float)tally->escaped[side] / tally->sent[side];
    }
    sum->ground = glms_vec3_adds(sum->ground, (1 - up) * open[0]);
    sum->sky = glms_vec3_adds(sum->sky, up * open[1]);
}

ScGathered sc_gather(ScTracer *tracer, const ScGatherer *gatherer, const ScLightSpots *spots,
                     float *variance)
{
    const ScMixer *mixer = tracer->mixer;
    *variance = 0;
    if (mixer->rays == 0)
        return (ScGathered){0};
    const mat3s frame = frame_of(spots);
    Tally tally = {0};
    ScWave wave;
    wave.seed = spots->seed;
    for (int first = 0, spot = 0; first < mixer->rays; first += SC_WAVE) {
        bool up[SC_WAVE] = {0};
        wave.count = MIN(mixer->rays - first, SC_WAVE);
        for (int i = 0; i < wave.count; i++) {
            const vec3s direction = glms_mat3_mulv(frame, gatherer->directions[first + i]);
            wave.rays[i] = ray_from(&spots->spots[spot], direction);
            wave.levels[i] = 0;
            up[i] = direction.y >= 0;
            spot = spot + 1 < spots->count ? spot + 1 : 0;
        }
        trace_wave(tracer, gatherer, &wave, &tally.sum);
        count_in(mixer, &wave, up, &tally);
    }
    ScGathered mean = {0};
    sc_gathered_add(&mean, &tally.sum, 1.0F / mixer->rays);
    mean.blocked = tally.sum.blocked;
    add_open_air(&mean, &tally, spots->sample->normal);
    const float spread = tally.squares - tally.levels * tally.levels / mixer->rays;
    *variance = MAX(spread, 0) / mixer->rays / mixer->rays;
    return mean;
}
