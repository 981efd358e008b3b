/* Sampled visibility. Each round casts rays at random, and at the regions that are still unseen. A
 * ray that ends in a spot (a cell of a hash grid) where none has ended yet becomes a seed: a few
 * mutations of it are cast, and those can become seeds in turn. One lucky ray through a window thus
 * spreads over all that the window shows. Near an unseen region, spots are smaller and seeds are
 * mutated more. */
#include "editor/visibility/ray-search.h"

#include <string.h>

#define ROUNDS 6
#define CONSERVATIVE_ROUNDS 12
#define RANDOM_RAYS 1500 /* in a round */
#define AIMED_RAYS 300   /* in a round, at each unseen region */
#define AIMING_TRIES 24
#define MAX_SEED_RAYS 30000 /* in a round */
#define VARIATIONS 2
#define NEAR_MISS_VARIATIONS 8
#define SPOT_BITS 22

/* Shares of the player's height. */
#define LOWEST_EYE 0.025F
#define WALL_CLEARANCE 0.014F
#define SPOT_SIZE 1.1F
#define NEAR_MISS_SPOT_SIZE 0.28F
#define MIN_VARIATION 0.02F
#define CONSERVATIVE_HEIGHT 0.14F
#define CONSERVATIVE_DISTANCE 0.55F

/* Eye heights are drawn from a wider range and then clamped. That favours the highest and the
 * lowest, which see what the others do not. */
#define EXTRA_ABOVE 0.6F
#define EXTRA_BELOW 0.15F

typedef struct {
    uint32_t sample;
    vec3s position;
} Eye;

typedef struct {
    Eye eye;
    vec3s end;
} SeedRay;

typedef struct {
    const ScRegionIndex *map;
    const ScVisibilityScene *scene;
    const ScFloorGrid *floor_grid;
    int region;
    float top_height, extra_reach;
    GArray *targets[SC_REGION_COUNT]; /* uint32_t: the triangles that may be within reach */
    GRand *random;
    ScRegionSet unseen;
    GArray *sightings;
    GArray *seed_rays;
    uint8_t *spots; /* a bit for each hashed spot */
} Search;

/* What one ray has met so far. Embree reports hits in no particular order. */
typedef struct {
    const Search *search;
    vec3s direction;
    ScRegionSet met;
    float distances[SC_REGION_COUNT]; /* the nearest of each region in `met` */
} RayHits;

static float between(const Search *search, float low, float high)
{
    return low + (high - low) * ((float)g_rand_int(search->random) / (float)UINT32_MAX);
}

static uint32_t any_of(const Search *search, const GArray *indices)
{
    return g_array_index(indices, uint32_t, g_rand_int(search->random) % indices->len);
}

static vec3s jittered(const Search *search, vec3s point, float size)
{
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] += between(search, -size, size);
    return point;
}

static float reach_from(const Search *search, uint32_t index)
{
    return sc_floor_sample(search->floor_grid, index)->draw_distance + search->extra_reach;
}

/* The eye nearest to `wanted` that a player on the floor sample can have. It may go as far as the
 * next column, because that one can be inside a wall. */
static Eye eye_near(const Search *search, uint32_t index, vec3s wanted)
{
    const ScFloorSample *sample = sc_floor_sample(search->floor_grid, index);
    const float height = search->floor_grid->player_height;
    const float clearance = WALL_CLEARANCE * height;
    const float top = MIN(sample->floor + search->top_height, sample->ceiling - clearance);
    const float y = CLAMP(wanted.y, sample->floor + LOWEST_EYE * height, top);
    const vec3s axis = sc_column_point(search->floor_grid, sample->column, y);
    const float room = search->floor_grid->spacing;
    const vec3s offset =
        sc_vec3(CLAMP(wanted.x - axis.x, -room, room), 0, CLAMP(wanted.z - axis.z, -room, room));
    const float length = glms_vec3_norm(offset);
    if (length < clearance)
        return (Eye){index, axis};
    const ScRay ray = {axis, glms_vec3_divs(offset, length)};
    const float free = sc_visibility_nearest(search->scene, ray, length, SC_FACE_WALL).distance;
    const vec3s position = sc_vec3_step(axis, ray.direction, MAX(free - clearance, 0));
    const ScVisibilityQuery *query = search->map->query;
    const bool allowed =
        query->conservative || sc_region_at(query->level, position) == search->region;
    return (Eye){index, allowed ? position : axis};
}

static float eye_height(const Search *search, const ScFloorSample *sample)
{
    const float room = MIN(search->top_height, sample->ceiling - sample->floor);
    return sample->floor + glm_clamp_zo(between(search, -EXTRA_BELOW, 1 + EXTRA_ABOVE)) * room;
}

static Eye any_eye_on(const Search *search, uint32_t index, float y)
{
    const ScFloorSample *sample = sc_floor_sample(search->floor_grid, index);
    const vec3s axis = sc_column_point(search->floor_grid, sample->column, y);
    vec3s wanted = jittered(search, axis, search->floor_grid->spacing);
    wanted.y = y;
    return eye_near(search, index, wanted);
}

static Eye moved_eye(const Search *search, Eye eye, float size)
{
    const vec3s wanted = jittered(search, eye.position, size);
    const uint32_t column = sc_column_near(search->floor_grid, wanted);
    const uint32_t under = sc_floor_sample_under(search->floor_grid, column, eye.position.y);
    const bool moves = under != SC_NO_FLOOR_SAMPLE &&
                       sc_floor_sample(search->floor_grid, under)->chosen &&
                       search->map->column_regions[column] == search->region;
    return eye_near(search, moves ? under : eye.sample, wanted);
}

static bool is_near_miss(const Search *search, vec3s point)
{
    return (search->map->nearby[sc_column_near(search->floor_grid, point)] & search->unseen) != 0;
}

/* Marks the spot that holds `point`. True if it was not yet marked in this round. */
static bool claim_spot(Search *search, vec3s point)
{
    const float share = is_near_miss(search, point) ? NEAR_MISS_SPOT_SIZE : SPOT_SIZE;
    const float scale = 1 / (share * search->floor_grid->player_height);
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++)
        hash = (hash + (uint64_t)(int64_t)floorf(point.raw[axis] * scale)) * 0x9e3779b97f4a7c15U;
    const uint64_t bit = hash >> (64 - SPOT_BITS);
    const bool claimed = search->spots[bit / 8] & (1U << bit % 8);
    search->spots[bit / 8] |= 1U << bit % 8;
    return !claimed;
}

static bool stops_ray(const ScRayHit *hit, gpointer data)
{
    RayHits *hits = data;
    const ScVisibilityFace *face = sc_visibility_face(hits->search->scene, hit->triangle);
    if (!sc_face_has(face, SC_FACE_DRAWN) || !sc_face_is_facing(face, hits->direction))
        return false;
    const int region = hits->search->map->face_regions[hit->triangle];
    const ScRegionSet bit = sc_region_bit(region) & hits->search->unseen;
    if (bit != 0 && (!(hits->met & bit) || hit->distance < hits->distances[region])) {
        hits->met |= bit;
        hits->distances[region] = hit->distance;
    }
    return sc_face_has(face, SC_FACE_OPAQUE);
}

static void cast_ray(Search *search, Eye eye, vec3s towards)
{
    const ScRay ray = {eye.position, glms_vec3_normalize(glms_vec3_sub(towards, eye.position))};
    if (!(glms_vec3_norm2(ray.direction) > 0))
        return;
    RayHits hits;
    hits.search = search;
    hits.direction = ray.direction;
    hits.met = 0;
    const float reach = reach_from(search, eye.sample);
    const float length =
        sc_ray_scene_trace_filtered(search->scene->rays, ray, reach, stops_ray, &hits);
    for (int region = 0; hits.met != 0 && region < SC_REGION_COUNT; region++) {
        if (!(hits.met & sc_region_bit(region)) || hits.distances[region] > length)
            continue;
        const ScSighting sighting = {
            search->region, region, eye.position,
            sc_vec3_step(eye.position, ray.direction, hits.distances[region])};
        g_array_append_val(search->sightings, sighting);
        search->unseen &= ~sc_region_bit(region);
    }
    if (length >= reach)
        return;
    const SeedRay seed_ray = {eye, sc_vec3_step(eye.position, ray.direction, length)};
    if (claim_spot(search, seed_ray.end))
        g_array_append_val(search->seed_rays, seed_ray);
}

static void cast_random_ray(Search *search)
{
    const uint32_t index = any_of(search, search->map->region_samples[search->region]);
    const float y = eye_height(search, sc_floor_sample(search->floor_grid, index));
    const Eye eye = any_eye_on(search, index, y);
    const float turn = between(search, 0, 2 * GLM_PIf);
    /* Most of what a camera sees of other regions is near the horizon. */
    const float tilt = between(search, -1, 1);
    const vec3s direction = sc_vec3(cosf(turn), tilt * fabsf(tilt), sinf(turn));
    cast_ray(search, eye, glms_vec3_add(eye.position, direction));
}

static void cast_aimed_ray(Search *search, const GArray *triangles)
{
    for (int tries = 0; tries < AIMING_TRIES; tries++) {
        const uint32_t triangle = any_of(search, triangles);
        const float u = between(search, 0, 1);
        const float v = between(search, 0, 1 - u);
        const vec3s target = sc_visibility_point(search->scene, triangle, u, v);
        const uint32_t index = any_of(search, search->map->region_samples[search->region]);
        const ScFloorSample *sample = sc_floor_sample(search->floor_grid, index);
        const float y = eye_height(search, sample);
        const vec3s line =
            glms_vec3_sub(target, sc_column_point(search->floor_grid, sample->column, y));
        if (glms_vec3_norm(line) <= reach_from(search, index) + search->floor_grid->spacing &&
            sc_face_is_facing(sc_visibility_face(search->scene, triangle), line)) {
            cast_ray(search, any_eye_on(search, index, y), target);
            return;
        }
    }
}

static void mutate(Search *search, const SeedRay *seed_ray, int turn)
{
    const float height = search->floor_grid->player_height;
    const float size = height * powf(MIN_VARIATION, between(search, 0, 1));
    if (turn % 2 == 0) {
        cast_ray(search, seed_ray->eye, jittered(search, seed_ray->end, size));
        return;
    }
    /* Pivoting about a point on the ray keeps it inside any opening at that point. */
    const vec3s pivot =
        glms_vec3_lerp(seed_ray->eye.position, seed_ray->end, between(search, 0, 1));
    cast_ray(search, moved_eye(search, seed_ray->eye, size), pivot);
}

static void run_round(Search *search, ScProgress *progress)
{
    memset(search->spots, 0, (1U << SPOT_BITS) / 8);
    g_array_set_size(search->seed_rays, 0);
    for (int i = 0; i < RANDOM_RAYS && search->unseen != 0; i++)
        cast_random_ray(search);
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        for (int i = 0; i < AIMED_RAYS && (search->unseen & sc_region_bit(region)); i++)
            cast_aimed_ray(search, search->targets[region]);
    }
    for (guint i = 0; i < MIN(search->seed_rays->len, MAX_SEED_RAYS); i++) {
        if (search->unseen == 0 || sc_progress_cancelled(progress, NULL))
            return;
        const SeedRay seed_ray = g_array_index(search->seed_rays, SeedRay, i);
        const int count = is_near_miss(search, seed_ray.end) ? NEAR_MISS_VARIATIONS : VARIATIONS;
        for (int turn = 0; turn < count; turn++)
            mutate(search, &seed_ray, turn);
    }
}

/* The box around all that is within reach of the region's cameras. */
static ScBounds bounds_in_reach(const Search *search)
{
    const GArray *samples = search->map->region_samples[search->region];
    ScBounds bounds = sc_bounds_empty();
    for (guint i = 0; i < samples->len; i++) {
        const uint32_t index = g_array_index(samples, uint32_t, i);
        const ScFloorSample *sample = sc_floor_sample(search->floor_grid, index);
        const ScBounds eyes = {sc_column_point(search->floor_grid, sample->column, sample->floor),
                               sc_column_point(search->floor_grid, sample->column,
                                               sample->floor + search->top_height)};
        const float reach = reach_from(search, index) + search->floor_grid->spacing;
        bounds = sc_bounds_union(bounds, sc_bounds_grow(eyes, reach));
    }
    return bounds;
}

static void list_targets(Search *search)
{
    const ScBounds in_reach = bounds_in_reach(search);
    for (int other = 0; other < SC_REGION_COUNT; other++) {
        const GArray *triangles = search->map->triangles[other];
        const bool wanted = search->map->query->targets[search->region] & sc_region_bit(other);
        search->targets[other] = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        for (guint i = 0; wanted && i < triangles->len; i++) {
            const uint32_t triangle = g_array_index(triangles, uint32_t, i);
            if (sc_bounds_overlap(sc_visibility_bounds(search->scene, triangle), in_reach))
                g_array_append_val(search->targets[other], triangle);
        }
        if (search->targets[other]->len > 0)
            search->unseen |= sc_region_bit(other);
    }
}

void sc_search_region(const ScRegionIndex *map, int region, ScProgress *progress, GArray *sightings)
{
    const ScVisibilityQuery *query = map->query;
    const ScFloorGrid *floor_grid = query->floor_grid;
    const float margin = query->conservative ? floor_grid->player_height : 0;
    /* The conservative search and the exact one take different rays. */
    g_autoptr(GRand) random = g_rand_new_with_seed(2 * region + query->conservative);
    g_autoptr(GArray) seed_rays = g_array_new(FALSE, FALSE, sizeof(SeedRay));
    g_autofree uint8_t *spots = g_malloc((1U << SPOT_BITS) / 8);
    Search search = {
        .map = map,
        .scene = query->scene,
        .floor_grid = floor_grid,
        .region = region,
        .top_height = floor_grid->camera_height + CONSERVATIVE_HEIGHT * margin,
        .extra_reach = CONSERVATIVE_DISTANCE * margin,
        .random = random,
        .sightings = sightings,
        .seed_rays = seed_rays,
        .spots = spots,
    };
    list_targets(&search);
    /* A high camera's rays leave few for the heights of doors and windows, so the search is
     * repeated at half the height, and so on. */
    const int halvings = (int)log2f(MAX(floor_grid->camera_height / floor_grid->player_height, 1));
    const int rounds = query->conservative ? CONSERVATIVE_ROUNDS : ROUNDS;
    for (int halved = 0; halved <= halvings; halved++) {
        search.top_height =
            ldexpf(floor_grid->camera_height, -halved) + CONSERVATIVE_HEIGHT * margin;
        for (int round = 0;
             round < rounds && search.unseen != 0 && !sc_progress_cancelled(progress, NULL);
             round++)
            run_round(&search, progress);
    }
    for (int other = 0; other < SC_REGION_COUNT; other++)
        g_array_unref(search.targets[other]);
}
