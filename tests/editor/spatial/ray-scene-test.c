#include "editor/spatial/ray-scene.h"
#include "support/support.h"

#include <cglm/ray.h>

#define TRIANGLES 60
#define MAX_RAYS 150
#define TOLERANCE 1e-3F

static vec3s random_point(GRand *random, double low, double high)
{
    vec3s point;
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] = (float)g_rand_double_range(random, low, high);
    return point;
}

static ScRayScene *random_scene(GRand *random)
{
    const ScRaySceneOptions plan = {(size_t)3 * TRIANGLES, TRIANGLES, .threads = 1};
    ScRayScene *scene = sc_ray_scene_new(&plan, NULL);
    for (uint32_t i = 0; i < plan.vertices; i++) {
        sc_ray_scene_vertices(scene)[i] = random_point(random, -4, 4);
        sc_ray_scene_indices(scene)[i] = i;
    }
    ck_assert(sc_ray_scene_build(scene, NULL));
    return scene;
}

static float nearest_by_brute_force(const vec3s *vertices, ScRay ray)
{
    float nearest = INFINITY;
    for (const vec3s *at = vertices; at < vertices + (ptrdiff_t)3 * TRIANGLES; at += 3) {
        vec3s corners[3] = {at[0], at[1], at[2]};
        float distance;
        if (glm_ray_triangle(ray.origin.raw, ray.direction.raw, corners[0].raw, corners[1].raw,
                             corners[2].raw, &distance))
            nearest = MIN(nearest, distance);
    }
    return nearest;
}

static void check_hit(const vec3s *vertices, ScRay ray, ScRayHit hit)
{
    const float expected = nearest_by_brute_force(vertices, ray);
    ck_assert_int_eq(isinf(hit.distance), isinf(expected));
    if (isinf(expected))
        return;
    ck_assert_float_eq_tol(hit.distance, expected, TOLERANCE);
    const vec3s *corners = vertices + (size_t)3 * hit.triangle;
    vec3s point = glms_vec3_scale(corners[0], 1 - hit.u - hit.v);
    point = sc_vec3_step(sc_vec3_step(point, corners[1], hit.u), corners[2], hit.v);
    ck_assert_float_lt(glms_vec3_distance(point, sc_vec3_step(ray.origin, ray.direction, expected)),
                       TOLERANCE);
}

/* Packets are filled and sorted in ways that depend on the count, so it varies. */
START_TEST(rays_in_packets_each_get_their_own_nearest_hit)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(ScRayScene) scene = random_scene(random);
    const int count = g_rand_int_range(random, 1, MAX_RAYS);
    ScRay rays[MAX_RAYS];
    for (int i = 0; i < count; i++)
        rays[i] =
            (ScRay){random_point(random, 2, 3), glms_vec3_normalize(random_point(random, -1, 1))};
    ScRayHit fanned[MAX_RAYS];
    ScRayHit in_order[MAX_RAYS];
    sc_ray_scene_nearest_fan(scene, rays, count, fanned);
    sc_ray_scene_nearest_many(scene, rays, count, in_order);
    for (int i = 0; i < count; i++) {
        check_hit(sc_ray_scene_vertices(scene), rays[i], fanned[i]);
        check_hit(sc_ray_scene_vertices(scene), rays[i], in_order[i]);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, rays_in_packets_each_get_their_own_nearest_hit, 0, 10);
}
