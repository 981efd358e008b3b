/* Each ray is followed from surface to surface, and works out the light where it lands. Reading
 * that light from the vertices there would be quicker, but would carry it under walls. */
#include "editor/bake/final/gather.h"

#define FURTHER_BITS 10U
/* After the first bounce, a path that carries less than this share of the light goes on only now
 * and then, and counts for more when it does. */
#define FAINT_PATH 0.7F

typedef struct {
    ScRay ray;
    vec3s carried;  /* the share of what it finds that reaches the patch */
    uint32_t seed;  /* the same for all of a patch's paths */
    uint32_t index; /* among them */
    uint32_t draws;
} Path;

ScGatherer *sc_gatherer_new(const ScMixer *mixer, const ScLamps *lamps)
{
    ScGatherer *gatherer = g_new(ScGatherer, 1);
    *gatherer = (ScGatherer){lamps, sc_fibonacci_hemisphere(mixer->rays),
                             sc_fibonacci_hemisphere(1U << FURTHER_BITS)};
    return gatherer;
}

void sc_gatherer_free(ScGatherer *gatherer)
{
    g_free(gatherer->first);
    g_free(gatherer->further);
    g_free(gatherer);
}

float sc_gathered_level(const ScGathered *gathered, const ScMixer *mixer)
{
    const vec3s sum = glms_vec3_add(glms_vec3_add(gathered->sky, gathered->ground),
                                    glms_vec3_add(gathered->sun, gathered->other));
    return glms_vec3_hadd(sum) / 3 - (mixer->bounced ? 0 : gathered->blocked / mixer->rays);
}

/* Bits that are spread evenly over the paths of a patch. Each call along a path steps by the
 * fraction of another prime's square root, or one choice would decide the next. */
static uint32_t draw(Path *path)
{
    static const uint32_t strides[] = {0x9b05688c, 0x6a09e667, 0xbb67ae85, 0xa54ff53a,
                                       0x510e527f, 0x5be0cd19, 0xcbbb9d5d, 0x629a292a,
                                       0x9159015a, 0x67332667, 0x8eb44a87, 0x47b5481d};
    path->seed = sc_scramble(path->seed + 1);
    return path->seed + path->index * strides[path->draws++ % G_N_ELEMENTS(strides)];
}

static bool trace(ScTracer *tracer, ScRay ray, ScRayHit *hit)
{
    tracer->rays++;
    return sc_ray_scene_nearest(tracer->scene, ray, hit);
}

/* The side of the face that the ray came to. */
static ScSpot landing_of(const ScTracer *tracer, ScRay ray, const ScRayHit *hit)
{
    const ScFace *face = &tracer->scenery->faces[hit->triangle];
    const float side = glms_vec3_dot(face->normal, ray.direction) > 0 ? -1 : 1;
    const vec3s normal = glms_vec3_scale(face->normal, side);
    /* Backing up along the ray first keeps a landing in a corner on this side of the next wall. */
    const float bias = sc_ray_bias_at(sc_vec3_step(ray.origin, ray.direction, hit->distance));
    const float back = MIN(bias, hit->distance / 2);
    const vec3s point = sc_vec3_step(ray.origin, ray.direction, hit->distance - back);
    return (ScSpot){sc_vec3_step(point, normal, back / 4), normal};
}

/* One shadow ray, to a lamp that is chosen by its strength, stands for all of them. */
static vec3s lamplight_at(ScTracer *tracer, const ScLamps *lamps, ScSpot spot, float chance)
{
    const ScLight *chosen = NULL;
    vec3s color = {0};
    float total = 0;
    for (ScLampWalk walk = sc_lamps_walk(lamps, spot.origin, spot.normal); sc_lamp_next(&walk);) {
        const float strength = fabsf(glms_vec3_hadd(walk.arriving));
        total += strength;
        const float share = strength / total;
        if (chosen == NULL || chance < share) {
            chosen = walk.light;
            color = glms_vec3_divs(walk.arriving, strength);
            chance /= share;
        } else {
            chance = (chance - share) / (1 - share);
        }
    }
    tracer->rays += chosen != NULL;
    if (chosen == NULL || !sc_bulb_is_seen(tracer->scene, spot.origin, chosen->position))
        return glms_vec3_zero();
    return glms_vec3_scale(color, total * SC_LAMP_WEIGHT);
}

static float sunlight_at(ScTracer *tracer, ScSpot spot, bool occluded)
{
    const ScMixer *mixer = tracer->mixer;
    if (glms_vec3_dot(spot.normal, mixer->to_sun) <= 0 || mixer->settings->sun_strength == 0)
        return 0;
    tracer->rays++;
    const bool seen =
        !sc_ray_scene_blocked(tracer->scene, (ScRay){spot.origin, mixer->to_sun}, INFINITY);
    return sc_mixer_sun(mixer, spot.normal, seen, sc_mixer_occlusion(mixer, occluded, 1));
}

static bool goes_on(Path *path, int bounce)
{
    const float strongest = glms_vec3_max(path->carried);
    const float odds = bounce > 0 ? strongest / FAINT_PATH : 1;
    const float chance = sc_fraction_of(draw(path));
    if (strongest == 0 || chance >= odds)
        return false;
    path->carried = glms_vec3_divs(path->carried, MIN(odds, 1));
    return true;
}

static void add_glow(const ScTracer *tracer, const Path *path, const ScRayHit *hit, ScGathered *sum)
{
    const ScFace *face = &tracer->scenery->faces[hit->triangle];
    const ScFinish *finish = sc_scenery_finish(tracer->scenery, face);
    if (finish->material->double_sided || glms_vec3_dot(face->normal, path->ray.direction) < 0)
        sum->other = glms_vec3_muladd(finish->glow, path->carried, sum->other);
}

/* Adds what a path brings from `hit` on. */
static void follow(ScTracer *tracer, const ScGatherer *gatherer, Path *path, ScRayHit hit,
                   ScGathered *sum)
{
    const ScBakeSettings *settings = tracer->mixer->settings;
    add_glow(tracer, path, &hit, sum);
    for (int bounce = 0; bounce < settings->bounces; bounce++) {
        path->carried = glms_vec3_mul(path->carried, sc_scenery_albedo(tracer->scenery, &hit));
        const ScSpot spot = landing_of(tracer, path->ray, &hit);
        if (!goes_on(path, bounce) || glms_vec3_eq(spot.normal, 0))
            return;
        mat3s frame = {.col[2] = spot.normal};
        sc_tangent_frame(spot.normal, &frame.col[0], &frame.col[1]);
        const vec3s way = gatherer->further[draw(path) >> (32U - FURTHER_BITS)];
        path->ray = (ScRay){spot.origin, glms_mat3_mulv(frame, way)};
        const bool lands = trace(tracer, path->ray, &hit);

        const float sun = sunlight_at(tracer, spot, lands && hit.distance < settings->ao_radius);
        const float chance = sc_fraction_of(draw(path));
        sum->sun = sc_vec3_step(sum->sun, path->carried, sun);
        sum->other = glms_vec3_muladd(lamplight_at(tracer, gatherer->lamps, spot, chance),
                                      path->carried, sum->other);
        if (!lands) {
            vec3s *beyond = path->ray.direction.y >= 0 ? &sum->sky : &sum->ground;
            *beyond = glms_vec3_add(*beyond, path->carried);
            return;
        }
        add_glow(tracer, path, &hit, sum);
    }
}

/* Where no light bounces or glows, all that matters is whether a ray is blocked nearby. */
static void trace_first(ScTracer *tracer, const ScRay *rays, int count, ScRayHit *hits)
{
    tracer->rays += count;
    if (tracer->mixer->bounced || tracer->scenery->glows) {
        sc_ray_scene_nearest_packet(tracer->scene, rays, count, hits);
        return;
    }
    const guint blocked =
        sc_ray_scene_blocked_packet(tracer->scene, rays, count, tracer->mixer->settings->ao_radius);
    for (int i = 0; i < count; i++)
        hits[i] = (ScRayHit){.distance = blocked >> i & 1U ? 0 : INFINITY};
}

/* Turned by an angle of the patch's own, so that neighbours err differently. */
static mat3s frame_of(const ScSpots *spots)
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
static ScRay ray_from(const ScSpot *spot, vec3s direction)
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

static void count_in(ScTracer *tracer, const ScGatherer *gatherer, Path *path, ScRayHit hit,
                     bool up, Tally *tally)
{
    const ScMixer *mixer = tracer->mixer;
    const bool escaped = mixer->bounced && isinf(hit.distance);
    float level = escaped;
    if (isfinite(hit.distance)) {
        ScGathered brought = {.blocked = hit.distance < mixer->settings->ao_radius};
        if (mixer->bounced || tracer->scenery->glows)
            follow(tracer, gatherer, path, hit, &brought);
        sc_gathered_add(&tally->sum, &brought, 1);
        /* As the level would be if every ray brought the same. */
        brought.blocked *= mixer->rays;
        level = sc_gathered_level(&brought, mixer);
    }
    tally->sent[up]++;
    tally->escaped[up] += escaped;
    tally->levels += level;
    tally->squares += level * level;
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

ScGathered sc_gather(ScTracer *tracer, const ScGatherer *gatherer, const ScSpots *spots,
                     float *variance)
{
    const ScMixer *mixer = tracer->mixer;
    *variance = 0;
    if (mixer->rays == 0)
        return (ScGathered){0};
    const mat3s frame = frame_of(spots);
    Tally tally = {0};
    for (int first = 0; first < mixer->rays; first += SC_PACKET) {
        const int count = MIN(mixer->rays - first, SC_PACKET);
        ScRay rays[SC_PACKET];
        ScRayHit hits[SC_PACKET];
        bool up[SC_PACKET];
        for (int i = 0; i < count; i++) {
            const vec3s direction = glms_mat3_mulv(frame, gatherer->first[first + i]);
            rays[i] = ray_from(&spots->spots[(first + i) % spots->count], direction);
            up[i] = direction.y >= 0;
        }
        trace_first(tracer, rays, count, hits);
        for (int i = 0; i < count; i++) {
            Path path = {rays[i], glms_vec3_one(), spots->seed, first + i};
            count_in(tracer, gatherer, &path, hits[i], up[i], &tally);
        }
    }
    ScGathered mean = {0};
    sc_gathered_add(&mean, &tally.sum, 1.0F / mixer->rays);
    mean.blocked = tally.sum.blocked;
    add_open_air(&mean, &tally, spots->sample->normal);
    const float spread = tally.squares - tally.levels * tally.levels / mixer->rays;
    *variance = MAX(spread, 0) / mixer->rays / mixer->rays;
    return mean;
}
