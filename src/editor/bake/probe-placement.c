#include "editor/bake/probe-placement.h"

#include "editor/visibility/floor-grid.h"
#include "model/level/level-query.h"

/* In cells. A walker of this height gives floor samples half a cell apart. */
#define WALKER_HEIGHT 1.5F
#define MIN_HEADROOM 1.0F
#define PROBE_HEIGHT 1.0F
#define MIN_CLEARANCE 0.2F
/* A triangle that is no further than this inside a plane is behind it. */
#define PLANE_SLACK 0.01F

#define REACH_PER_SPACING 1.25F
/* A floor where the probes weigh less than this gets another. */
#define MIN_WEIGHT 0.02F
/* On a larger level the spacing widens. As many again may fill the gaps. */
#define MAX_LATTICE_PROBES 16384
#define MIN_BURYING_RAYS 4

/* A triangle near a point. */
typedef struct {
    uint32_t triangle;
    float distance;
    vec3s nearest;
} Obstacle;

/* A place that the lattice has left without a probe. */
typedef struct {
    vec3s point;
    float clearance;
} Gap;

static int compare_obstacles(gconstpointer a, gconstpointer b)
{
    const Obstacle *first = a;
    const Obstacle *second = b;
    if (first->distance != second->distance)
        return first->distance < second->distance ? -1 : 1;
    return (first->triangle > second->triangle) - (first->triangle < second->triangle);
}

/* Nearest first. */
static GArray *obstacles_near(const ScVisibilityScene *scene, vec3s point, float radius)
{
    g_autoptr(GArray) triangles =
        sc_ray_scene_triangles_in(scene->rays, sc_bounds_grow((ScBounds){point, point}, radius));
    GArray *obstacles = g_array_new(FALSE, FALSE, sizeof(Obstacle));
    for (guint i = 0; i < triangles->len; i++) {
        Obstacle obstacle = {g_array_index(triangles, uint32_t, i)};
        if (!(sc_visibility_face(scene, obstacle.triangle)->flags & SC_FACE_WALL))
            continue;
        const ScFacet facet = sc_ray_scene_facet(scene->rays, obstacle.triangle);
        obstacle.nearest = sc_facet_nearest(&facet, point);
        obstacle.distance = glms_vec3_distance(obstacle.nearest, point);
        if (obstacle.distance < radius)
            g_array_append_val(obstacles, obstacle);
    }
    g_array_sort(obstacles, compare_obstacles);
    return obstacles;
}

static float clearance_at(const ScVisibilityScene *scene, vec3s point, float at_most)
{
    g_autoptr(GArray) obstacles = obstacles_near(scene, point, at_most);
    return obstacles->len > 0 ? g_array_index(obstacles, Obstacle, 0).distance : at_most;
}

/* The floor grid leaves out the inside of opaque walls. This finds that of any other solid. */
static bool is_inside_solid(const ScVisibilityScene *scene, vec3s point)
{
    int backs = 0;
    for (int side = 0; side < SC_CUBE_SIDES; side++) {
        const ScRay ray = {point, sc_cube_side_normal(side)};
        const ScFaceHit hit = sc_visibility_nearest(scene, ray, INFINITY, SC_FACE_SOLID);
        backs += hit.face != NULL && !sc_face_is_facing(hit.face, ray.direction);
    }
    return backs >= MIN_BURYING_RAYS;
}

static bool is_behind_any(const GArray *planes, vec3s position, const ScFacet *facet)
{
    for (guint i = 0; i < planes->len; i++) {
        const ScProbePlane *plane = &g_array_index(planes, ScProbePlane, i);
        int behind = 0;
        for (int corner = 0; corner < 3; corner++) {
            const vec3s offset = glms_vec3_sub(facet->corners[corner], position);
            behind += glms_vec3_dot(plane->normal, offset) + plane->distance <= PLANE_SLACK;
        }
        if (behind == 3)
            return true;
    }
    return false;
}

/* A triangle lies wholly behind the plane that faces the probe from its nearest point. So the space
 * inside all planes is empty, and the probe sees every point that it lights. */
static void try_probe(ScProbes *probes, const ScVisibilityScene *scene, vec3s position)
{
    if (clearance_at(scene, position, MIN_CLEARANCE) < MIN_CLEARANCE ||
        is_inside_solid(scene, position))
        return;
    g_autoptr(GArray) obstacles = obstacles_near(scene, position, probes->reach);
    g_autoptr(GArray) planes = g_array_new(FALSE, FALSE, sizeof(ScProbePlane));
    for (guint i = 0; i < obstacles->len; i++) {
        const Obstacle *obstacle = &g_array_index(obstacles, Obstacle, i);
        const ScFacet facet = sc_ray_scene_facet(scene->rays, obstacle->triangle);
        const ScProbePlane plane = {
            glms_vec3_divs(glms_vec3_sub(position, obstacle->nearest), obstacle->distance),
            obstacle->distance};
        if (!is_behind_any(planes, position, &facet))
            g_array_append_val(planes, plane);
    }
    sc_probes_add(probes, position, (const ScProbePlane *)planes->data, planes->len);
}

/* False where a walker cannot be. */
static bool point_over(const ScFloorGrid *floors, guint index, vec3s *point)
{
    const ScFloorSample *sample = sc_floor_sample(floors, index);
    const float headroom = sample->ceiling - sample->floor;
    *point =
        sc_column_point(floors, sample->column, sample->floor + fminf(PROBE_HEIGHT, headroom / 2));
    return sample->chosen && headroom >= MIN_HEADROOM;
}

/* In columns of the floor grid. */
static guint lattice_step(const ScFloorGrid *floors, float spacing)
{
    const float widest = ceilf(sqrtf((float)floors->samples->len / MAX_LATTICE_PROBES));
    return (guint)fmaxf(fmaxf(roundf(spacing / floors->spacing), widest), 1);
}

static void place_lattice(ScProbes *probes, const ScVisibilityScene *scene,
                          const ScFloorGrid *floors, guint step, ScProgress *progress)
{
    for (guint i = 0; i < floors->samples->len; i++) {
        const uint32_t column = sc_floor_sample(floors, i)->column;
        vec3s point;
        if (column % floors->width % step == step / 2 &&
            column / floors->width % step == step / 2 && point_over(floors, i, &point) &&
            !sc_progress_cancelled(progress, NULL))
            try_probe(probes, scene, point);
    }
}

static int compare_gaps(gconstpointer a, gconstpointer b)
{
    const float first = ((const Gap *)a)->clearance;
    const float second = ((const Gap *)b)->clearance;
    return (first < second) - (first > second);
}

/* The most open places come first, so that a corridor gets its probes along the middle. */
static void fill_gaps(ScProbes *probes, const ScVisibilityScene *scene, const ScFloorGrid *floors,
                      ScProgress *progress)
{
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(Gap));
    for (guint i = 0; i < floors->samples->len && !sc_progress_cancelled(progress, NULL); i++) {
        Gap gap;
        if (!point_over(floors, i, &gap.point) ||
            sc_probes_weight_at(probes, gap.point) >= MIN_WEIGHT)
            continue;
        gap.clearance = clearance_at(scene, gap.point, PROBE_HEIGHT);
        g_array_append_val(gaps, gap);
    }
    g_array_sort(gaps, compare_gaps);
    for (guint i = 0; i < gaps->len && probes->list->len < 2 * MAX_LATTICE_PROBES; i++) {
        const vec3s point = g_array_index(gaps, Gap, i).point;
        if (sc_probes_weight_at(probes, point) < MIN_WEIGHT &&
            !sc_progress_cancelled(progress, NULL))
            try_probe(probes, scene, point);
    }
}

/* The floor grid ends where the level's does. */
static ScLevel *copy_with_whole_grid(const ScLevel *level)
{
    ScLevel *copy = sc_level_copy_exported(level);
    g_autoptr(ScGrid) grid = sc_grid_new();
    sc_grid_cover(grid, sc_level_bounds(copy));
    sc_level_put(copy, &grid->record, NULL);
    return copy;
}

ScProbes *sc_probes_place(const ScLevel *level, int threads, ScProgress *progress, GError **error)
{
    g_autoptr(ScLevel) copy = copy_with_whole_grid(level);
    g_autoptr(ScVisibilityScene) scene = sc_visibility_scene_new(copy, threads, error);
    const ScVisibilityOptions options = {
        .floors = SC_FLOORS_WALKABLE, .player_height = WALKER_HEIGHT, .threads = threads};
    g_autoptr(ScFloorGrid) floors =
        scene != NULL ? sc_floor_grid_new(copy, scene, &options, progress, error) : NULL;
    if (floors == NULL)
        return NULL;
    const guint step = lattice_step(floors, sc_level_settings(level)->probe_spacing);
    g_autoptr(ScProbes) probes = sc_probes_new(REACH_PER_SPACING * (float)step * floors->spacing);
    place_lattice(probes, scene, floors, step, progress);
    fill_gaps(probes, scene, floors, progress);
    return sc_progress_cancelled(progress, error) ? NULL : g_steal_pointer(&probes);
}
