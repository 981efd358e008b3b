#include "editor/bake/final/paths.h"

#include "editor/bake/final/glow.h"

/* The sphere is cut into so many rings of equal area, each with so many points. */
#define SPHERE_BITS 5U
#define SPHERE_SIDE (1 << SPHERE_BITS)
/* Paths are sorted by whether they have hit the ground, and then by eighths of the compass. */
#define SECTORS 16
/* A little under 1, so that a normal plus a sphere point is never zero. */
#define SPHERE_RADIUS 0.9999F
/* Multiples of these give low-discrepancy sequences. The first two make Roberts's R2, and the last
 * is the fractional part of the root of 3. */
#define RING_STRIDE 0xc13fa9a9U
#define TURN_STRIDE 0x91e10da5U
#define LAMP_STRIDE 0xbb67ae85U
/* Scales the chance of surviving the first bounce. Paths are so many there that dropping a tenth
 * adds little noise. */
#define FIRST_SURVIVAL 0.9F

struct ScPathTracer {
    const ScLamps *lamps;
    const ScEmitters *emitters;
    /* Evenly spread points on a sphere. A normal plus a random one of them is a cosine-weighted
     * direction. */
    vec3s sphere[SPHERE_SIDE][SPHERE_SIDE];
};

typedef struct {
    vec3s throughput; /* the fraction of the light at its hit that reaches the patch */
    vec3s normal;     /* of the side that it has hit */
    float sunlight;   /* at the hit, before ambient occlusion */
    int first;        /* the index of its first ray in the batch */
} Path;

/* The paths that are still going, each with its latest ray and hit. */
typedef struct {
    ScTracer *tracer;
    const ScPathTracer *path_tracer;
    ScRayBatch *batch;
    ScGathered *sum;
    int count;
    Path paths[SC_RAY_BATCH];
    ScRay rays[SC_RAY_BATCH];
    ScRayHit hits[SC_RAY_BATCH];
} ActivePaths;

ScPathTracer *sc_path_tracer_new(const ScLamps *lamps, const ScEmitters *emitters)
{
    ScPathTracer *path_tracer = g_new(ScPathTracer, 1);
    path_tracer->lamps = lamps;
    path_tracer->emitters = emitters;
    for (int ring = 0; ring < SPHERE_SIDE; ring++) {
        const double height = 1 - (2.0 * ring + 1) / SPHERE_SIDE;
        const double radius = sqrt(1 - height * height);
        for (int turn = 0; turn < SPHERE_SIDE; turn++) {
            const double angle = 2 * G_PI * (turn + 0.5 * (ring % 2) + 0.25) / SPHERE_SIDE;
            path_tracer->sphere[ring][turn] = glms_vec3_scale(
                sc_vec3(radius * cos(angle), height, radius * sin(angle)), SPHERE_RADIUS);
        }
    }
    return path_tracer;
}

void sc_path_tracer_free(ScPathTracer *path_tracer)
{
    g_free(path_tracer);
}

static uint32_t next_random(const ActivePaths *active)
{
    active->batch->seed = sc_hash_bits(active->batch->seed + 1);
    return active->batch->seed;
}

static inline void accumulate(const ActivePaths *active, const Path *path, vec3s *term, vec3s light)
{
    const vec3s contribution = glms_vec3_mul(path->throughput, light);
    *term = glms_vec3_add(*term, contribution);
    active->batch->levels[path->first] += glms_vec3_hadd(contribution) * (1.0F / 3);
}

static void add_glow(const ActivePaths *active)
{
    const ScEmitters *emitters = active->path_tracer->emitters;
    if (emitters->nodes->len == 0)
        return;
    const uint32_t start = next_random(active);
    ScRay rays[SC_RAY_BATCH];
    vec3s lights[SC_RAY_BATCH];
    const Path *lit[SC_RAY_BATCH];
    int count = 0;
    for (int i = 0; i < active->count; i++) {
        lit[count] = &active->paths[i];
        count += sc_glow_sample(emitters, active->rays[i].origin, active->paths[i].normal,
                                start + i * LAMP_STRIDE, &rays[count], &lights[count]);
    }
    bool blocked[SC_RAY_BATCH];
    sc_tracer_blocked(active->tracer, rays, count, 1, blocked);
    for (int i = 0; i < count; i++) {
        if (!blocked[i])
            accumulate(active, lit[i], &active->sum->other, lights[i]);
    }
}

/* Multiplies each path's throughput by the albedo at its hit, and moves the origin of its ray to
 * just off that surface. */
static void apply_hits(ActivePaths *active)
{
    const ScWorldMesh *world = active->tracer->world;
    for (int i = 0; i < active->count; i++) {
        Path *path = &active->paths[i];
        ScRay *ray = &active->rays[i];
        const ScRayHit *hit = &active->hits[i];
        const vec3s normal = world->faces[hit->triangle].normal;
        path->normal = glms_vec3_scale(normal, glms_vec3_dot(normal, ray->direction) > 0 ? -1 : 1);
        path->throughput = glms_vec3_eq(normal, 0)
                               ? glms_vec3_zero()
                               : glms_vec3_mul(path->throughput, sc_world_mesh_albedo(world, hit));
        /* Stepping back along the ray keeps a hit in a corner on this side of the adjoining
         * wall. */
        const float bias = sc_ray_bias_at(sc_vec3_step(ray->origin, ray->direction, hit->distance));
        const float back = MIN(bias, hit->distance / 2);
        const vec3s point = sc_vec3_step(ray->origin, ray->direction, hit->distance - back);
        ray->origin = sc_vec3_step(point, path->normal, back / 4);
    }
}

static void add_sunlight(ActivePaths *active)
{
    const ScMixer *mixer = active->tracer->mixer;
    ScRay rays[SC_RAY_BATCH];
    Path *facing[SC_RAY_BATCH];
    int count = 0;
    for (int i = 0; i < active->count; i++) {
        active->paths[i].sunlight = 0;
        rays[count] = (ScRay){active->rays[i].origin, mixer->to_sun};
        facing[count] = &active->paths[i];
        count += mixer->settings->sun_strength != 0 &&
                 glms_vec3_dot(active->paths[i].normal, mixer->to_sun) > 0;
    }
    bool blocked[SC_RAY_BATCH];
    sc_tracer_blocked(active->tracer, rays, count, INFINITY, blocked);
    for (int i = 0; i < count; i++) {
        Path *path = facing[i];
        path->sunlight = sc_mixer_sun(mixer, path->normal, !blocked[i], 1);
        accumulate(active, path, &active->sum->sun, glms_vec3_broadcast(path->sunlight));
    }
}

/* Picks one of the lamps that reach a point, with a probability in proportion to its strength, and
 * scales `light` to stand for all of them. Its `light` is NULL if there is none. `chance` is left
 * fit for a further choice. */
static ScLampWalk choose_lamp(ScLampWalk walk, float *chance, vec3s *light)
{
    ScLampWalk chosen = {0};
    vec3s color = {0};
    float total = 0;
    while (sc_lamp_next(&walk)) {
        if (walk.light->blend != SC_LIGHT_ADD)
            continue;
        const float strength = fabsf(glms_vec3_hadd(walk.arriving));
        total += strength;
        const float share = strength / total;
        if (chosen.light == NULL || *chance < share) {
            chosen = walk;
            color = glms_vec3_divs(walk.arriving, strength);
            *chance /= share;
        } else {
            *chance = (*chance - share) / (1 - share);
        }
    }
    *light = glms_vec3_scale(color, total * SC_LAMP_WEIGHT);
    return chosen;
}

static void add_lamplight(const ActivePaths *active)
{
    const uint32_t start = next_random(active);
    ScRay rays[SC_RAY_BATCH];
    vec3s lights[SC_RAY_BATCH];
    const Path *lit[SC_RAY_BATCH];
    int count = 0;
    for (int i = 0; i < active->count; i++) {
        const vec3s origin = active->rays[i].origin;
        float chance = sc_unit_float(start + i * LAMP_STRIDE);
        const ScLampWalk lamp =
            choose_lamp(sc_lamps_walk(active->path_tracer->lamps, origin, active->paths[i].normal),
                        &chance, &lights[count]);
        if (lamp.light == NULL)
            continue;
        if (lamp.from_sky) {
            const float seen = sc_sky_lamp_sample(&lamp, active->tracer->scene, chance);
            active->tracer->rays++;
            accumulate(active, &active->paths[i], &active->sum->other,
                       glms_vec3_scale(lights[count], seen));
            continue;
        }
        const ScHousing *housing = lamp.housing;
        rays[count] = sc_ray_to_bulb(origin, lamp.light->position);
        if (housing == NULL) {
            lit[count++] = &active->paths[i];
            continue;
        }
        active->tracer->rays++;
        if (!sc_housing_blocked(housing, active->tracer->scene, rays[count], 1))
            accumulate(active, &active->paths[i], &active->sum->other, lights[count]);
    }
    bool blocked[SC_RAY_BATCH];
    sc_tracer_blocked(active->tracer, rays, count, 1, blocked);
    for (int i = 0; i < count; i++) {
        if (!blocked[i])
            accumulate(active, lit[i], &active->sum->other, lights[i]);
    }
}

/* Ends weak paths at random, and strengthens the survivors to make up for it. Accumulating the
 * probabilities, instead of one random number a path, keeps the number of survivors steady. */
static void russian_roulette(ActivePaths *active, float survival)
{
    float due = sc_unit_float(next_random(active));
    int kept = 0;
    for (int i = 0; i < active->count; i++) {
        const float probability = MIN(glms_vec3_max(active->paths[i].throughput) * survival, 1);
        due += probability;
        if (due < 1)
            continue;
        due -= 1;
        active->paths[kept] = active->paths[i];
        active->paths[kept].throughput =
            glms_vec3_scale(active->paths[i].throughput, 1 / probability);
        active->rays[kept++] = active->rays[i];
    }
    active->count = kept;
}

static void trace_bounce(ActivePaths *active)
{
    uint32_t ring = next_random(active);
    uint32_t turn = next_random(active);
    for (int i = 0; i < active->count; i++, ring += RING_STRIDE, turn += TURN_STRIDE) {
        const vec3s offset =
            active->path_tracer->sphere[ring >> (32U - SPHERE_BITS)][turn >> (32U - SPHERE_BITS)];
        active->rays[i].direction =
            glms_vec3_normalize(glms_vec3_add(active->paths[i].normal, offset));
    }
    active->tracer->rays += active->count;
    sc_ray_scene_nearest_many(active->tracer->scene, active->rays, active->count, active->hits);
}

/* Ends the paths that have left the level, adding sky or ground light. A hit within the occlusion
 * radius darkens the sunlight at the previous hit. */
static void end_escaped(ActivePaths *active)
{
    const ScMixer *mixer = active->tracer->mixer;
    const float occluded = sc_sun_occlusion(sc_mixer_occlusion(mixer, 1, 1)) - 1;
    int kept = 0;
    for (int i = 0; i < active->count; i++) {
        const Path *path = &active->paths[i];
        if (isinf(active->hits[i].distance)) {
            const bool up = active->rays[i].direction.y >= 0;
            accumulate(active, path, up ? &active->sum->sky : &active->sum->ground,
                       glms_vec3_one());
            continue;
        }
        if (active->hits[i].distance < mixer->settings->ao_radius)
            accumulate(active, path, &active->sum->sun,
                       glms_vec3_broadcast(path->sunlight * occluded));
        active->paths[kept] = *path;
        active->rays[kept] = active->rays[i];
        active->hits[kept++] = active->hits[i];
    }
    active->count = kept;
}

static void bounce(ActivePaths *active, bool first)
{
    apply_hits(active);
    add_sunlight(active);
    add_lamplight(active);
    add_glow(active);
    ScIndirect *indirect = &active->batch->indirect;
    for (int i = 0; first && i < active->count; i++)
        indirect->albedo = glms_vec3_add(indirect->albedo, active->paths[i].throughput);
    active->sum = &indirect->light;
    russian_roulette(active, first ? FIRST_SURVIVAL : 1);
    trace_bounce(active);
    end_escaped(active);
}

static int sector_of(const ScWorldMesh *world, ScRay ray, const ScRayHit *hit)
{
    static const uint8_t compass[SECTORS / 2] = {0, 1, 3, 2, 7, 6, 4, 5};
    const vec3s normal = world->faces[hit->triangle].normal;
    const bool ground = normal.y > 0.5F;
    const vec3s way = ground ? ray.direction : normal;
    const int eighth = (fabsf(way.z) > fabsf(way.x)) + 2 * (way.x < 0) + 4 * (way.z < 0);
    return ground * (SECTORS / 2) + compass[eighth];
}

/* With like hits side by side, each kind of surface gets an even share of the paths that go on, and
 * of their directions. */
static void start_paths(ActivePaths *active)
{
    const ScRayBatch *batch = active->batch;
    uint8_t sectors[SC_RAY_BATCH];
    uint8_t numbers[SC_RAY_BATCH];
    int starts[SECTORS + 1] = {0};
    int count = 0;
    for (int i = 0; i < batch->count; i++) {
        numbers[count] = i;
        count += isfinite(batch->hits[i].distance) != 0;
    }
    for (int i = 0; i < count; i++) {
        sectors[i] =
            sector_of(active->tracer->world, batch->rays[numbers[i]], &batch->hits[numbers[i]]);
        starts[sectors[i] + 1]++;
    }
    for (int i = 0; i < SECTORS; i++)
        starts[i + 1] += starts[i];
    for (int i = 0; i < count; i++) {
        const int place = starts[sectors[i]]++;
        active->paths[place] = (Path){glms_vec3_one(), .first = numbers[i]};
        active->rays[place] = batch->rays[numbers[i]];
        active->hits[place] = batch->hits[numbers[i]];
    }
    active->count = count;
}

void sc_path_tracer_trace(ScTracer *tracer, const ScPathTracer *path_tracer, ScRayBatch *batch,
                          ScGathered *sum)
{
    /* An initialiser would clear the arrays, which takes as long as several rays. */
    ActivePaths active;
    active.tracer = tracer;
    active.path_tracer = path_tracer;
    active.batch = batch;
    active.sum = sum;
    start_paths(&active);
    batch->indirect.hits += (float)active.count;
    for (int i = 0; i < tracer->mixer->settings->bounces && active.count > 0; i++)
        bounce(&active, i == 0);
}
