#include "editor/bake/lamps.h"

#include "editor/bake/samples.h"
#include "editor/bake/shells.h"
#include "editor/bake/sky-light.h"
#include "editor/threads/parallel.h"
#include "model/geometry/box-tree.h"

#define LAMPS_PER_BATCH 32
#define GRID_SIDE 16
#define GRID_CELLS (GRID_SIDE * GRID_SIDE * GRID_SIDE)
/* In cells. */
#define BULB_CLEARANCE 0.004F
/* Makes up for rounding, so that no quick test drops a lamp that just reaches. */
#define REACH_SLACK 1.001F
/* In cells: so far that a directional light's rays are parallel in the largest level. */
#define FAR_AWAY 1e9F
/* How often a point on a lamp is moved half-way in, to get it out of a wall. */
#define MAX_HALVINGS 8

struct ScLamps {
    GPtrArray *lights; /* ScLight */
    ScLightSource *sources;
    ScHousing **housings;  /* for each light; may be NULL */
    vec3s **source_points; /* likewise */
    vec3s **domes;         /* likewise: SC_DOME_SUNS directions */
    ScRayScene *sky_faces; /* may be NULL */
    vec3s corner, cells_per_unit;
    guint starts[GRID_CELLS + 1]; /* of each cell's run in `entries` */
    guint *entries;
};

ScBounds sc_lamp_reach(const ScLight *light)
{
    if (light == NULL || !sc_light_is_baked(light, true))
        return sc_bounds_empty();
    if (light->type == SC_LIGHT_DIRECTIONAL)
        return sc_bounds_grow((ScBounds){0}, FAR_AWAY);
    const ScBounds spot = {light->position, light->position};
    return sc_bounds_grow(spot, light->falloff_radius * REACH_SLACK);
}

static vec3s position_of(const ScLight *light)
{
    if (light->type != SC_LIGHT_DIRECTIONAL)
        return light->position;
    return glms_vec3_scale(sc_direction_from_angles(light->azimuth, light->elevation), FAR_AWAY);
}

static float source_radius(const ScLight *light)
{
    return light->type == SC_LIGHT_DIRECTIONAL ? FAR_AWAY * sinf(glm_rad(light->source_angle))
                                               : light->source_size;
}

ScBounds sc_lamp_source_bounds(const ScLight *light)
{
    const vec3s position = position_of(light);
    if (light->type == SC_LIGHT_DIRECTIONAL && light->dome)
        return sc_lamp_reach(light);
    return sc_bounds_grow((ScBounds){position, position}, source_radius(light));
}

ScBounds sc_lamp_shadow(const ScLight *light, ScBounds caster, ScBounds receivers)
{
    const ScBounds reach = sc_lamp_reach(light);
    if (!sc_bounds_overlap(reach, caster))
        return sc_bounds_empty();
    if (light->type != SC_LIGHT_DIRECTIONAL || light->source_angle > 0 || light->dome)
        return reach;
    const float length = glms_vec3_norm(sc_bounds_size(sc_bounds_union(caster, receivers)));
    const vec3s away = glms_vec3_scale(position_of(light), -length / FAR_AWAY);
    const ScBounds end = {glms_vec3_add(caster.min, away), glms_vec3_add(caster.max, away)};
    return sc_bounds_grow(sc_bounds_union(caster, end), BULB_CLEARANCE);
}

/* A reference to the light, or to a copy that has the place and the reach of its lamp. */
static ScRecord *lamp_of(const ScLight *light)
{
    if (light->type != SC_LIGHT_DIRECTIONAL)
        return sc_record_ref(&light->record);
    ScLight *lamp = (ScLight *)sc_record_copy(&light->record);
    lamp->position = position_of(light);
    lamp->falloff_radius = 2 * FAR_AWAY;
    /* It is as bright in the bake as on objects, like the sun. */
    lamp->strength /= SC_LAMP_WEIGHT;
    return &lamp->record;
}

/* Positions outside the grid are clamped to its outermost cells. */
static int step_of(const ScLamps *lamps, vec3s point, int axis)
{
    const float steps =
        (point.raw[axis] - lamps->corner.raw[axis]) * lamps->cells_per_unit.raw[axis];
    return steps > 0 ? (int)MIN(steps, GRID_SIDE - 1) : 0;
}

static int cell_at(int x, int y, int z)
{
    return (y * GRID_SIDE + z) * GRID_SIDE + x;
}

/* Runs twice: first it counts the lamp in each grid cell that it reaches, then it stores it there,
 * filling each cell from the back. */
static void spread(ScLamps *lamps, guint index)
{
    const ScBounds reach = sc_lamp_reach(lamps->lights->pdata[index]);
    for (int y = step_of(lamps, reach.min, 1); y <= step_of(lamps, reach.max, 1); y++) {
        for (int z = step_of(lamps, reach.min, 2); z <= step_of(lamps, reach.max, 2); z++) {
            for (int x = step_of(lamps, reach.min, 0); x <= step_of(lamps, reach.max, 0); x++) {
                guint *start = &lamps->starts[cell_at(x, y, z)];
                if (lamps->entries == NULL)
                    ++*start;
                else
                    lamps->entries[--*start] = index;
            }
        }
    }
}

ScLamps *sc_lamps_new(const ScLevel *level, ScBounds bounds)
{
    ScLamps *lamps = g_new0(ScLamps, 1);
    lamps->lights = sc_record_list_new();
    bool any_directional = false;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT)); sc_walk_next(&walk);) {
        const ScLight *light = sc_light_cast(walk.record);
        const bool directional = light->type == SC_LIGHT_DIRECTIONAL;
        if (!sc_light_is_baked(light, sc_level_bake(level)->point_lights) ||
            (directional && !sc_level_bake(level)->directional_lights))
            continue;
        g_ptr_array_add(lamps->lights, lamp_of(light));
        any_directional = any_directional || directional;
    }
    lamps->sky_faces = any_directional ? sc_sky_faces_new(level) : NULL;
    lamps->domes = g_new0(vec3s *, lamps->lights->len + 1);
    lamps->sources = g_new(ScLightSource, lamps->lights->len + 1);
    for (guint i = 0; i < lamps->lights->len; i++) {
        lamps->sources[i] = sc_light_source(lamps->lights->pdata[i]);
        if (!lamps->sources[i].dome)
            continue;
        lamps->domes[i] = g_new(vec3s, SC_DOME_SUNS);
        sc_dome_directions(lamps->sources[i].to_light, lamps->domes[i]);
    }
    lamps->source_points = g_new0(vec3s *, lamps->lights->len + 1);
    lamps->housings = g_new0(ScHousing *, lamps->lights->len + 1);
    lamps->corner = bounds.min;
    for (int axis = 0; axis < 3; axis++)
        lamps->cells_per_unit.raw[axis] =
            GRID_SIDE / MAX(bounds.max.raw[axis] - bounds.min.raw[axis], GRID_SIDE);

    for (guint i = 0; i < lamps->lights->len; i++)
        spread(lamps, i);
    for (int cell = 1; cell <= GRID_CELLS; cell++)
        lamps->starts[cell] += lamps->starts[cell - 1];
    lamps->entries = g_new(guint, lamps->starts[GRID_CELLS] + 1);
    for (guint i = lamps->lights->len; i-- > 0;)
        spread(lamps, i);
    return lamps;
}

void sc_lamps_free(ScLamps *lamps)
{
    for (guint i = 0; i < lamps->lights->len; i++) {
        g_clear_pointer(&lamps->housings[i], sc_housing_free);
        g_free(lamps->source_points[i]);
        g_free(lamps->domes[i]);
    }
    g_free(lamps->domes);
    g_clear_pointer(&lamps->sky_faces, sc_ray_scene_free);
    g_free(lamps->source_points);
    g_free(lamps->sources);
    g_free(lamps->housings);
    g_ptr_array_unref(lamps->lights);
    g_free(lamps->entries);
    g_free(lamps);
}

typedef struct {
    guint lamp;
    const ScBounds *inside_out;
} HousingRequest;

typedef struct {
    ScLamps *lamps;
    const ScRayScene *scene;
    GArray *requests; /* HousingRequest */
} HousingWork;

/* Each is drawn in until it is on the lamp's side of any wall. */
static vec3s *find_source_points(const ScLight *light, const ScHousing *housing,
                                 const ScRayScene *scene)
{
    const int coprime = 7;
    vec3s *points = g_new(vec3s, SC_SOURCE_POINTS);
    for (int i = 0; i < SC_SOURCE_POINTS; i++) {
        const ScRay ray = {light->position,
                           sc_fibonacci_sphere(i * coprime % SC_SOURCE_POINTS, SC_SOURCE_POINTS)};
        float radius = source_radius(light);
        for (int halvings = 1; sc_light_is_local(light) && radius > 0 &&
                               sc_housing_blocked(housing, scene, ray, radius * REACH_SLACK);
             halvings++)
            radius = halvings < MAX_HALVINGS ? radius / 2 : 0;
        points[i] = sc_vec3_step(ray.origin, ray.direction, radius);
    }
    return points;
}

static void find_housings(size_t first, size_t end, gpointer data)
{
    const HousingWork *work = data;
    for (size_t i = first; i < end; i++) {
        const HousingRequest *request = &g_array_index(work->requests, HousingRequest, i);
        const ScLight *light = sc_lamps_at(work->lamps, request->lamp);
        ScHousing **housing = &work->lamps->housings[request->lamp];
        if (!light->casts_shadow)
            *housing = sc_housing_of_everything();
        else if (sc_light_is_local(light))
            *housing = sc_housing_find(work->scene, light->position, request->inside_out);
        if (light->casts_shadow && source_radius(light) > 0)
            work->lamps->source_points[request->lamp] =
                find_source_points(light, *housing, work->scene);
    }
}

void sc_lamps_find_housings(ScLamps *lamps, const ScRayScene *scene, const GArray *inside_out,
                            ScBounds bounds, int threads)
{
    g_autoptr(ScBoxTree) tree = sc_box_tree_new();
    for (guint i = 0; i < inside_out->len; i++)
        sc_box_tree_add(tree, g_array_index(inside_out, ScBounds, i));
    g_autoptr(GArray) requests = g_array_new(FALSE, FALSE, sizeof(HousingRequest));
    for (guint i = 0; i < lamps->lights->len; i++) {
        const ScLight *light = sc_lamps_at(lamps, i);
        if (!sc_bounds_overlap(sc_lamp_reach(light), bounds))
            continue;
        g_autoptr(GArray) around =
            sc_box_tree_find(tree, (ScBounds){light->position, light->position});
        HousingRequest request = {i};
        if (around->len > 0)
            request.inside_out =
                &g_array_index(inside_out, ScBounds, g_array_index(around, guint, 0));
        g_array_append_val(requests, request);
    }
    HousingWork work = {lamps, scene, requests};
    sc_parallel_for(requests->len, LAMPS_PER_BATCH, threads, find_housings, &work, NULL, NULL);
}

guint sc_lamps_count(const ScLamps *lamps)
{
    return lamps->lights->len;
}

const ScLight *sc_lamps_at(const ScLamps *lamps, guint index)
{
    return lamps->lights->pdata[index];
}

const vec3s *sc_lamps_source_points(const ScLamps *lamps, guint index)
{
    return lamps->source_points[index];
}

ScLampWalk sc_lamps_walk(const ScLamps *lamps, vec3s position, vec3s normal)
{
    const int cell = cell_at(step_of(lamps, position, 0), step_of(lamps, position, 1),
                             step_of(lamps, position, 2));
    return (ScLampWalk){
        .lamps = lamps,
        .position = position,
        .normal = normal,
        .next = lamps->entries + lamps->starts[cell],
        .end = lamps->entries + lamps->starts[cell + 1],
    };
}

bool sc_lamp_next(ScLampWalk *walk)
{
    while (walk->next < walk->end) {
        walk->index = *walk->next++;
        walk->light = sc_lamps_at(walk->lamps, walk->index);
        const vec3s to_light = glms_vec3_sub(walk->light->position, walk->position);
        const float reach = walk->light->falloff_radius * REACH_SLACK;
        if (glms_vec3_norm2(to_light) > reach * reach)
            continue;
        walk->housing = walk->lamps->housings[walk->index];
        const ScLightSource *source = &walk->lamps->sources[walk->index];
        const bool directional = source->type == SC_LIGHT_DIRECTIONAL;
        walk->from_sky = source->dome || (directional && walk->lamps->sky_faces != NULL);
        const bool behind = !directional && glms_vec3_dot(to_light, walk->normal) < 0;
        if (behind &&
            (walk->housing == NULL || !sc_box_holds(walk->housing->shell, walk->position)))
            continue;
        walk->arriving = source->dome ? source->emission
                                      : sc_light_source_at(source, walk->position,
                                                           behind ? glms_vec3_negate(walk->normal)
                                                                  : walk->normal);
        if (!glms_vec3_eq(walk->arriving, 0))
            return true;
    }
    return false;
}

void sc_lamplight_add(ScLamplight *sum, const ScLampWalk *walk, float seen)
{
    if (walk->light->blend == SC_LIGHT_MINIMUM) {
        sum->minimum = glms_vec3_maxv(sum->minimum, glms_vec3_scale(walk->arriving, seen));
        return;
    }
    if (walk->light->blend == SC_LIGHT_SUBTRACT) {
        sum->subtracted = sc_vec3_step(sum->subtracted, walk->arriving, seen);
        return;
    }
    sum->steady = sc_vec3_step(sum->steady, walk->arriving, seen);
    if (walk->light->flicker) {
        vec3s *group = &sum->flickering[walk->light->record.id % SC_FLICKER_GROUPS];
        *group = sc_vec3_step(*group, walk->arriving, seen);
    }
}

/* How many rays cover a lamp that is `from_sky`. */
static int sky_rays_of(const ScLampWalk *walk)
{
    if (walk->lamps->domes[walk->index] != NULL)
        return SC_DOME_SUNS;
    return walk->lamps->source_points[walk->index] != NULL ? SC_SOURCE_POINTS : 1;
}

static float sky_ray_seen(const ScLampWalk *walk, const ScRayScene *scene, vec3s origin, int number,
                          size_t *rays)
{
    const ScLightSource *source = &walk->lamps->sources[walk->index];
    const vec3s *points = walk->lamps->source_points[walk->index];
    ScRay ray = {origin, points != NULL && !source->dome ? glms_vec3_normalize(points[number])
                                                         : source->to_light};
    float share = 1;
    if (source->dome) {
        ray.direction = walk->lamps->domes[walk->index][number];
        share = sc_light_slant(source, glms_vec3_dot(walk->normal, ray.direction));
    }
    if (share == 0 || !walk->light->casts_shadow)
        return share;
    *rays += 1;
    return sc_sky_is_seen(walk->lamps->sky_faces, scene, ray) ? share : 0;
}

float sc_sky_lamp_seen(const ScLampWalk *walk, const ScRayScene *scene, const vec3s *origins,
                       int count, size_t *rays)
{
    const int different = sky_rays_of(walk);
    const int tried = MAX(different, count);
    float sum = 0;
    for (int i = 0; i < tried; i++)
        sum += sky_ray_seen(walk, scene, origins[i % count], i % different, rays);
    return sum / (float)tried;
}

float sc_sky_lamp_sample(const ScLampWalk *walk, const ScRayScene *scene, float chance)
{
    const int count = sky_rays_of(walk);
    const int number = (int)(chance * (float)count);
    return sky_ray_seen(walk, scene, walk->position, CLAMP(number, 0, count - 1), &(size_t){0});
}

ScRay sc_ray_to_bulb(vec3s origin, vec3s bulb)
{
    const vec3s to_bulb = glms_vec3_sub(bulb, origin);
    const float share = 1 - BULB_CLEARANCE / glms_vec3_norm(to_bulb);
    return (ScRay){origin, glms_vec3_scale(to_bulb, MAX(share, FLT_EPSILON))};
}

bool sc_bulb_is_seen(const ScRayScene *scene, const ScHousing *housing, vec3s origin, vec3s bulb)
{
    const vec3s to_bulb = glms_vec3_sub(bulb, origin);
    const float reach = glms_vec3_norm(to_bulb) - BULB_CLEARANCE;
    return reach <= 0 || !sc_housing_blocked(housing, scene,
                                             (ScRay){origin, glms_vec3_normalize(to_bulb)}, reach);
}
