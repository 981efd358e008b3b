/* Each round casts rays at random and at the regions that are still unseen. A ray that ends in a
 * spot where none has ended yet is a lead: it is varied a few times, and so are the leads that come
 * of that. One lucky ray through a window thus spreads over all that the window shows. Spots are
 * smaller, and leads are varied more, close to an unseen region. */
#include "editor/visibility/sight-search.h"

#include <string.h>

#define ROUNDS 6
#define RANDOM_RAYS 1500 /* in a round */
#define AIMED_RAYS 300   /* in a round, at each unseen region */
#define AIMING_TRIES 12
#define MOST_LEADS 30000 /* in a round */
#define VARIATIONS 2
#define NEAR_MISS_VARIATIONS 8
#define SPOT_BITS 22

/* Shares of the camera's height. */
#define LOWEST_EYE 0.1F
#define WALL_CLEARANCE 0.01F
#define SPOT_SIZE 0.8F
#define NEAR_MISS_SPOT_SIZE 0.2F
#define LEAST_VARIATION 0.02F
#define GENEROUS_HEIGHT 0.1F
#define GENEROUS_DISTANCE 0.4F

/* Eyes are drawn from a range this much taller than they can be and then held to it, because the
 * highest and the lowest see what the others do not. */
#define EXTRA_ABOVE 0.6F
#define EXTRA_BELOW 0.15F

typedef struct {
    uint32_t stand;
    vec3s position;
} Eye;

typedef struct {
    Eye eye;
    vec3s end;
} Lead;

typedef struct {
    const ScSightMap *map;
    const ScSightScene *scene;
    const ScStands *stands;
    int region;
    float top_height, reach;
    GRand *random;
    ScRegionSet unseen;
    GArray *sightings;
    GArray *leads;
    uint8_t *spots; /* a bit for each hashed spot */
} Search;

/* What one ray has met so far. Embree reports hits in no particular order. */
typedef struct {
    const Search *search;
    vec3s direction;
    ScRegionSet met;
    float distances[SC_REGION_COUNT]; /* the nearest of each region in `met` */
} Glance;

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

/* The eye nearest to `wanted` that a player on the stand can have. It may go as far as the next
 * column, because that one can be inside a wall. */
static Eye eye_near(const Search *search, uint32_t index, vec3s wanted)
{
    const ScStand *stand = sc_stand(search->stands, index);
    const float height = search->stands->camera_height;
    const float clearance = WALL_CLEARANCE * height;
    const float top = MIN(stand->floor + search->top_height, stand->ceiling - clearance);
    const float y = CLAMP(wanted.y, stand->floor + LOWEST_EYE * height, top);
    const vec3s axis = sc_column_point(search->stands, stand->column, y);
    const float room = search->stands->spacing;
    const vec3s offset =
        sc_vec3(CLAMP(wanted.x - axis.x, -room, room), 0, CLAMP(wanted.z - axis.z, -room, room));
    const float length = glms_vec3_norm(offset);
    if (length < clearance)
        return (Eye){index, axis};
    const ScRay ray = {axis, glms_vec3_divs(offset, length)};
    const float free = sc_sight_nearest(search->scene, ray, length, SC_FACE_WALL).distance;
    const vec3s position = sc_vec3_step(axis, ray.direction, MAX(free - clearance, 0));
    const ScSightQuest *quest = search->map->quest;
    const bool allowed = quest->generous || sc_region_at(quest->level, position) == search->region;
    return (Eye){index, allowed ? position : axis};
}

static Eye any_eye_on(const Search *search, uint32_t index)
{
    const ScStand *stand = sc_stand(search->stands, index);
    const float y =
        stand->floor + between(search, -EXTRA_BELOW, 1 + EXTRA_ABOVE) * search->top_height;
    const vec3s axis = sc_column_point(search->stands, stand->column, y);
    return eye_near(search, index, jittered(search, axis, search->stands->spacing));
}

static Eye moved_eye(const Search *search, Eye eye, float size)
{
    const vec3s wanted = jittered(search, eye.position, size);
    const uint32_t column = sc_column_near(search->stands, wanted);
    const uint32_t under = sc_stand_under(search->stands, column, eye.position.y);
    const bool moves = under != SC_NO_STAND && sc_stand(search->stands, under)->chosen &&
                       search->map->column_regions[column] == search->region;
    return eye_near(search, moves ? under : eye.stand, wanted);
}

static bool is_near_miss(const Search *search, vec3s point)
{
    return (search->map->nearby[sc_column_near(search->stands, point)] & search->unseen) != 0;
}

/* True the first time in a round. */
static bool claim_spot(Search *search, vec3s point)
{
    const float share = is_near_miss(search, point) ? NEAR_MISS_SPOT_SIZE : SPOT_SIZE;
    const float scale = 1 / (share * search->stands->camera_height);
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++)
        hash = (hash + (uint64_t)(int64_t)floorf(point.raw[axis] * scale)) * 0x9e3779b97f4a7c15U;
    const uint64_t bit = hash >> (64 - SPOT_BITS);
    const bool claimed = search->spots[bit / 8] & (1U << bit % 8);
    search->spots[bit / 8] |= 1U << bit % 8;
    return !claimed;
}

static bool stops_glance(const ScRayHit *hit, gpointer data)
{
    Glance *glance = data;
    const ScSightFace *face = sc_sight_face(glance->search->scene, hit->triangle);
    if (!sc_face_has(face, SC_FACE_DRAWN) || !sc_face_is_facing(face, glance->direction))
        return false;
    const int region = glance->search->map->thing_regions[face->thing];
    const ScRegionSet bit = sc_region_bit(region) & glance->search->unseen;
    if (bit != 0 && (!(glance->met & bit) || hit->distance < glance->distances[region])) {
        glance->met |= bit;
        glance->distances[region] = hit->distance;
    }
    return sc_face_has(face, SC_FACE_OPAQUE);
}

static void look(Search *search, Eye eye, vec3s towards)
{
    const ScRay ray = {eye.position, glms_vec3_normalize(glms_vec3_sub(towards, eye.position))};
    if (!(glms_vec3_norm2(ray.direction) > 0))
        return;
    Glance glance;
    glance.search = search;
    glance.direction = ray.direction;
    glance.met = 0;
    const float length =
        sc_ray_scene_sift(search->scene->rays, ray, search->reach, stops_glance, &glance);
    for (int region = 0; glance.met != 0 && region < SC_REGION_COUNT; region++) {
        if (!(glance.met & sc_region_bit(region)) || glance.distances[region] > length)
            continue;
        const ScSighting sighting = {
            search->region, region, eye.position,
            sc_vec3_step(eye.position, ray.direction, glance.distances[region])};
        g_array_append_val(search->sightings, sighting);
        search->unseen &= ~sc_region_bit(region);
    }
    if (length >= search->reach)
        return;
    const Lead lead = {eye, sc_vec3_step(eye.position, ray.direction, length)};
    if (claim_spot(search, lead.end))
        g_array_append_val(search->leads, lead);
}

static void look_around(Search *search)
{
    const Eye eye = any_eye_on(search, any_of(search, search->map->stands[search->region]));
    const float turn = between(search, 0, 2 * GLM_PIf);
    /* Most of what a camera sees of other regions is near the horizon. */
    const float tilt = between(search, -1, 1);
    const vec3s direction = sc_vec3(cosf(turn), tilt * fabsf(tilt), sinf(turn));
    look(search, eye, glms_vec3_add(eye.position, direction));
}

static void look_for(Search *search, const GArray *triangles)
{
    for (int tries = 0; tries < AIMING_TRIES; tries++) {
        const uint32_t triangle = any_of(search, triangles);
        const float u = between(search, 0, 1);
        const float v = between(search, 0, 1 - u);
        const vec3s target = sc_sight_point(search->scene, triangle, u, v);
        const uint32_t index = any_of(search, search->map->stands[search->region]);
        const ScStand *stand = sc_stand(search->stands, index);
        const vec3s line =
            glms_vec3_sub(target, sc_column_point(search->stands, stand->column,
                                                  stand->floor + search->top_height));
        if (glms_vec3_norm(line) <= search->reach &&
            sc_face_is_facing(sc_sight_face(search->scene, triangle), line)) {
            look(search, any_eye_on(search, index), target);
            return;
        }
    }
}

static void vary(Search *search, const Lead *lead, int turn)
{
    const float height = search->stands->camera_height;
    const float size = height * powf(LEAST_VARIATION, between(search, 0, 1));
    if (turn % 2 == 0) {
        look(search, lead->eye, jittered(search, lead->end, size));
        return;
    }
    /* Swinging about a point on the way keeps the ray inside any opening that is there. */
    const vec3s pivot = glms_vec3_lerp(lead->eye.position, lead->end, between(search, 0, 1));
    look(search, moved_eye(search, lead->eye, size), pivot);
}

static void run_round(Search *search, ScProgress *progress)
{
    memset(search->spots, 0, (1U << SPOT_BITS) / 8);
    g_array_set_size(search->leads, 0);
    for (int i = 0; i < RANDOM_RAYS && search->unseen != 0; i++)
        look_around(search);
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        for (int i = 0; i < AIMED_RAYS && (search->unseen & sc_region_bit(region)); i++)
            look_for(search, search->map->triangles[region]);
    }
    for (guint i = 0; i < MIN(search->leads->len, MOST_LEADS); i++) {
        if (search->unseen == 0 || sc_progress_cancelled(progress, NULL))
            return;
        const Lead lead = g_array_index(search->leads, Lead, i);
        const int count = is_near_miss(search, lead.end) ? NEAR_MISS_VARIATIONS : VARIATIONS;
        for (int turn = 0; turn < count; turn++)
            vary(search, &lead, turn);
    }
}

void sc_search_region(const ScSightMap *map, int region, ScProgress *progress, GArray *sightings)
{
    const ScSightQuest *quest = map->quest;
    const float height = quest->stands->camera_height;
    const float margin = quest->generous ? height : 0;
    /* The generous search and the exact one take different rays. */
    g_autoptr(GRand) random = g_rand_new_with_seed(2 * region + quest->generous);
    g_autoptr(GArray) leads = g_array_new(FALSE, FALSE, sizeof(Lead));
    g_autofree uint8_t *spots = g_malloc((1U << SPOT_BITS) / 8);
    Search search = {
        .map = map,
        .scene = quest->scene,
        .stands = quest->stands,
        .region = region,
        .top_height = height + GENEROUS_HEIGHT * margin,
        .reach = quest->options->draw_distance + GENEROUS_DISTANCE * margin,
        .random = random,
        .sightings = sightings,
        .leads = leads,
        .spots = spots,
    };
    for (int other = 0; other < SC_REGION_COUNT; other++) {
        if (map->triangles[other]->len > 0)
            search.unseen |= quest->sought[region] & sc_region_bit(other);
    }
    for (int round = 0;
         round < ROUNDS && search.unseen != 0 && !sc_progress_cancelled(progress, NULL); round++)
        run_round(&search, progress);
}
