#include "editor/bake/final/paths.h"

#define TURN_BITS 10U
#define TURNS (1 << TURN_BITS)
/* A little under 1, so that no turn cancels a normal. */
#define TURN_LENGTH 0.9999F
/* The fractions of the square roots of 2 and 3: multiples of each spread evenly, and unlike those
 * of the other. */
#define TURN_STRIDE 0x6a09e667U
#define LAMP_STRIDE 0xbb67ae85U
/* The odds that a path goes on are its strength times this at the first landing, where paths are
 * so many that leaving a quarter out adds little noise. */
#define FIRST_KEENNESS 0.75F

struct ScPathfinder {
    const ScLamps *lamps;
    /* Even points on a sphere, from top to bottom. A normal plus one is cosine-weighted. */
    vec3s turns[TURNS];
};

typedef struct {
    vec3s carried;  /* the share of what it finds that reaches the patch */
    vec3s normal;   /* of the side that it has landed on */
    float sunlight; /* there, before occlusion */
    int first;      /* the wave's ray that it began as */
} Path;

/* The paths that are still going, each with its latest ray and hit. */
typedef struct {
    ScTracer *tracer;
    const ScPathfinder *pathfinder;
    ScWave *wave;
    ScGathered *sum;
    int count;
    Path paths[SC_WAVE];
    ScRay rays[SC_WAVE];
    ScRayHit hits[SC_WAVE];
} Front;

ScPathfinder *sc_pathfinder_new(const ScLamps *lamps)
{
    ScPathfinder *pathfinder = g_new(ScPathfinder, 1);
    pathfinder->lamps = lamps;
    for (int i = 0; i < TURNS; i++)
        pathfinder->turns[i] = glms_vec3_scale(sc_fibonacci_sphere(i, TURNS), TURN_LENGTH);
    return pathfinder;
}

void sc_pathfinder_free(ScPathfinder *pathfinder)
{
    g_free(pathfinder);
}

static uint32_t draw(const Front *front)
{
    front->wave->seed = sc_scramble(front->wave->seed + 1);
    return front->wave->seed;
}

static inline void bring(const Front *front, const Path *path, vec3s *term, vec3s light)
{
    const vec3s brought = glms_vec3_mul(path->carried, light);
    *term = glms_vec3_add(*term, brought);
    front->wave->levels[path->first] += glms_vec3_hadd(brought) * (1.0F / 3);
}

static void add_glow(const Front *front)
{
    const ScScenery *scenery = front->tracer->scenery;
    for (int i = 0; scenery->glows && i < front->count; i++) {
        const ScFace *face = &scenery->faces[front->hits[i].triangle];
        const ScFinish *finish = sc_scenery_finish(scenery, face);
        if (finish->material->double_sided ||
            glms_vec3_dot(face->normal, front->rays[i].direction) < 0)
            bring(front, &front->paths[i], &front->sum->other, finish->glow);
    }
}

/* Tints each path, and moves the start of its ray to just off the surface that it has hit. */
static void land(Front *front)
{
    const ScScenery *scenery = front->tracer->scenery;
    for (int i = 0; i < front->count; i++) {
        Path *path = &front->paths[i];
        ScRay *ray = &front->rays[i];
        const ScRayHit *hit = &front->hits[i];
        const vec3s normal = scenery->faces[hit->triangle].normal;
        path->normal = glms_vec3_scale(normal, glms_vec3_dot(normal, ray->direction) > 0 ? -1 : 1);
        path->carried = glms_vec3_eq(normal, 0)
                            ? glms_vec3_zero()
                            : glms_vec3_mul(path->carried, sc_scenery_albedo(scenery, hit));
        /* Backing up along the ray keeps a landing in a corner on this side of the next wall. */
        const float bias = sc_ray_bias_at(sc_vec3_step(ray->origin, ray->direction, hit->distance));
        const float back = MIN(bias, hit->distance / 2);
        const vec3s point = sc_vec3_step(ray->origin, ray->direction, hit->distance - back);
        ray->origin = sc_vec3_step(point, path->normal, back / 4);
    }
}

static void add_sunlight(Front *front)
{
    const ScMixer *mixer = front->tracer->mixer;
    ScRay rays[SC_WAVE];
    Path *facing[SC_WAVE];
    int count = 0;
    for (int i = 0; i < front->count; i++) {
        front->paths[i].sunlight = 0;
        rays[count] = (ScRay){front->rays[i].origin, mixer->to_sun};
        facing[count] = &front->paths[i];
        count += mixer->settings->sun_strength != 0 &&
                 glms_vec3_dot(front->paths[i].normal, mixer->to_sun) > 0;
    }
    bool blocked[SC_WAVE];
    sc_tracer_blocked(front->tracer, rays, count, INFINITY, blocked);
    for (int i = 0; i < count; i++) {
        Path *path = facing[i];
        path->sunlight = sc_mixer_sun(mixer, path->normal, !blocked[i], 1);
        bring(front, path, &front->sum->sun, glms_vec3_broadcast(path->sunlight));
    }
}

/* One lamp, chosen by its strength, stands for all that reach a point. NULL if none does. */
static const ScLight *choose_lamp(ScLampWalk walk, float chance, vec3s *light,
                                  const ScHousing **housing)
{
    const ScLight *chosen = NULL;
    vec3s color = {0};
    float total = 0;
    while (sc_lamp_next(&walk)) {
        const float strength = fabsf(glms_vec3_hadd(walk.arriving));
        total += strength;
        const float share = strength / total;
        if (chosen == NULL || chance < share) {
            chosen = walk.light;
            *housing = walk.housing;
            color = glms_vec3_divs(walk.arriving, strength);
            chance /= share;
        } else {
            chance = (chance - share) / (1 - share);
        }
    }
    *light = glms_vec3_scale(color, total * SC_LAMP_WEIGHT);
    return chosen;
}

static void add_lamplight(const Front *front)
{
    const uint32_t start = draw(front);
    ScRay rays[SC_WAVE];
    vec3s lights[SC_WAVE];
    const Path *lit[SC_WAVE];
    int count = 0;
    for (int i = 0; i < front->count; i++) {
        const vec3s origin = front->rays[i].origin;
        const ScHousing *housing = NULL;
        const ScLight *lamp =
            choose_lamp(sc_lamps_walk(front->pathfinder->lamps, origin, front->paths[i].normal),
                        sc_fraction_of(start + i * LAMP_STRIDE), &lights[count], &housing);
        if (lamp == NULL)
            continue;
        rays[count] = sc_ray_to_bulb(origin, lamp->position);
        if (housing == NULL) {
            lit[count++] = &front->paths[i];
            continue;
        }
        front->tracer->rays++;
        if (!sc_housing_blocked(housing, front->tracer->scene, rays[count], 1))
            bring(front, &front->paths[i], &front->sum->other, lights[count]);
    }
    bool blocked[SC_WAVE];
    sc_tracer_blocked(front->tracer, rays, count, 1, blocked);
    for (int i = 0; i < count; i++) {
        if (!blocked[i])
            bring(front, lit[i], &front->sum->other, lights[i]);
    }
}

/* A faint path goes on only now and then, and counts for more when it does. Adding the odds up,
 * rather than drawing for each, keeps the number that go on as steady as it can be. */
static void thin_out(Front *front, float keenness)
{
    float due = sc_fraction_of(draw(front));
    int kept = 0;
    for (int i = 0; i < front->count; i++) {
        const float odds = MIN(glms_vec3_max(front->paths[i].carried) * keenness, 1);
        due += odds;
        if (due < 1)
            continue;
        due -= 1;
        front->paths[kept] = front->paths[i];
        front->paths[kept].carried = glms_vec3_scale(front->paths[i].carried, 1 / odds);
        front->rays[kept++] = front->rays[i];
    }
    front->count = kept;
}

static void send_on(Front *front)
{
    const uint32_t start = draw(front);
    for (int i = 0; i < front->count; i++) {
        const vec3s turn = front->pathfinder->turns[(start + i * TURN_STRIDE) >> (32U - TURN_BITS)];
        front->rays[i].direction = glms_vec3_normalize(glms_vec3_add(front->paths[i].normal, turn));
    }
    front->tracer->rays += front->count;
    sc_ray_scene_nearest_many(front->tracer->scene, front->rays, front->count, front->hits);
}

/* Ends the paths that have left the level. A hit nearby occludes the landing before it. */
static void arrive(Front *front)
{
    const ScMixer *mixer = front->tracer->mixer;
    const float occluded = sc_sun_occlusion(sc_mixer_occlusion(mixer, 1, 1)) - 1;
    int kept = 0;
    for (int i = 0; i < front->count; i++) {
        const Path *path = &front->paths[i];
        if (isinf(front->hits[i].distance)) {
            const bool up = front->rays[i].direction.y >= 0;
            bring(front, path, up ? &front->sum->sky : &front->sum->ground, glms_vec3_one());
            continue;
        }
        if (front->hits[i].distance < mixer->settings->ao_radius)
            bring(front, path, &front->sum->sun, glms_vec3_broadcast(path->sunlight * occluded));
        front->paths[kept] = *path;
        front->rays[kept] = front->rays[i];
        front->hits[kept++] = front->hits[i];
    }
    front->count = kept;
}

static void bounce(Front *front, float keenness)
{
    land(front);
    add_sunlight(front);
    add_lamplight(front);
    thin_out(front, keenness);
    send_on(front);
    arrive(front);
    add_glow(front);
}

void sc_paths_follow(ScTracer *tracer, const ScPathfinder *pathfinder, ScWave *wave,
                     ScGathered *sum)
{
    /* An initialiser would clear the arrays, which takes as long as several rays. */
    Front front;
    front.tracer = tracer;
    front.pathfinder = pathfinder;
    front.wave = wave;
    front.sum = sum;
    front.count = 0;
    for (int i = 0; i < wave->count; i++) {
        front.paths[front.count] = (Path){glms_vec3_one(), .first = i};
        front.rays[front.count] = wave->rays[i];
        front.hits[front.count] = wave->hits[i];
        front.count += isfinite(wave->hits[i].distance) != 0;
    }
    add_glow(&front);
    for (int i = 0; i < tracer->mixer->settings->bounces && front.count > 0; i++)
        bounce(&front, i == 0 ? FIRST_KEENNESS : 1);
}
