#include "viewpoints.h"

#include "editor/visibility/floor-grid.h"

#define SEED 20260
#define TRIES_FOR_EACH 2000
#define MAX_TILT 25.0 /* degrees */
#define BODY_RAYS 8
#define LOWEST_EYE 0.3 /* a share of the camera's height */
/* Shares of the player's height. */
#define BODY_RADIUS 0.11F
#define STEP 0.2F

static bool is_clear(const ScVisibilityScene *scene, vec3s from, vec3s direction, float reach)
{
    return sc_visibility_nearest(scene, (ScRay){from, direction}, reach, SC_FACE_SOLID).face ==
           NULL;
}

/* The stands only say whether the floor is one of those that the masks are for. */
static bool can_stand(const ScVisibilityScene *scene, const ScFloorGrid *floor_grid, vec3s foot,
                      vec3s eye)
{
    const float height = floor_grid->player_height;
    const uint32_t column = sc_column_near(floor_grid, foot);
    const uint32_t under = sc_floor_sample_under(floor_grid, column, foot.y + STEP * height);
    if (under == SC_NO_FLOOR_SAMPLE || !sc_floor_sample(floor_grid, under)->chosen ||
        sc_floor_sample(floor_grid, under)->floor < foot.y - STEP * height ||
        !sc_ray_scene_clear(scene->rays, eye, sc_column_point(floor_grid, column, eye.y)))
        return false;
    const vec3s up = sc_vec3(0, 1, 0);
    const float radius = BODY_RADIUS * height;
    bool clear = is_clear(scene, sc_vec3_step(foot, up, radius / 4), up, eye.y - foot.y + radius);
    for (int i = 0; clear && i < BODY_RAYS; i++)
        clear = is_clear(scene, eye, sc_direction_from_angles(360.0F * i / BODY_RAYS, 0), radius);
    return clear;
}

/* Every floor over a place has the same chance, however low the storey. */
static bool try_place(const ScVisibilityScene *scene, const ScFloorGrid *floor_grid, GRand *random,
                      vec3s *eye)
{
    const ScBounds bounds = scene->bounds;
    const ScRay down = {sc_vec3(g_rand_double_range(random, bounds.min.x, bounds.max.x),
                                bounds.max.y + 1,
                                g_rand_double_range(random, bounds.min.z, bounds.max.z)),
                        sc_vec3(0, -1, 0)};
    ScCrossings crossings;
    sc_ray_scene_crossings(scene->rays, down, INFINITY, &crossings);
    const int chosen = g_rand_int_range(random, 0, SC_MAX_CROSSINGS);
    if (chosen >= crossings.count ||
        !sc_face_has(sc_visibility_face(scene, crossings.hits[chosen].triangle), SC_FACE_FLOOR))
        return false;
    const vec3s foot = sc_vec3_step(down.origin, down.direction, crossings.hits[chosen].distance);
    *eye = foot;
    eye->y += g_rand_double_range(random, LOWEST_EYE, 1) * floor_grid->camera_height;
    return can_stand(scene, floor_grid, foot, *eye);
}

GArray *viewpoints_new(const ScLevel *level, const ScVisibilityOptions *options, guint count,
                       GError **error)
{
    g_autoptr(ScVisibilityScene) scene = sc_visibility_scene_new(level, 0, error);
    g_autoptr(ScFloorGrid) floor_grid =
        scene != NULL ? sc_floor_grid_new(level, scene, options, NULL, error) : NULL;
    if (floor_grid == NULL)
        return NULL;
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    GArray *viewpoints = g_array_new(FALSE, FALSE, sizeof(ScRay));
    const size_t tries = floor_grid->samples->len > 0 ? (size_t)count * TRIES_FOR_EACH : 0;
    for (size_t i = 0; i < tries && viewpoints->len < count; i++) {
        ScRay look;
        if (!try_place(scene, floor_grid, random, &look.origin))
            continue;
        const float azimuth = g_rand_double_range(random, 0, 360);
        look.direction =
            sc_direction_from_angles(azimuth, g_rand_double_range(random, -MAX_TILT, MAX_TILT));
        g_array_append_val(viewpoints, look);
    }
    return viewpoints;
}
