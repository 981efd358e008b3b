/* The benchmark's town, whose boxes overlap each other and are sunk into hills. */
#include "bake/parts.h"
#include "editor/bake/casters.h"
#include "editor/bake/samples.h"
#include "model/level/level-query.h"
#include "support/support.h"

#define STEPS 8
#define SKY_RAYS 64

static bool sees_the_sky(const ScRayScene *scene, vec3s point, vec3s normal)
{
    for (int i = 0; i < SKY_RAYS; i++) {
        const ScRay ray = {sc_vec3_step(point, normal, 0.002F), sc_fibonacci_sphere(i, SKY_RAYS)};
        /* Steep rays only, since low ones get out under the rim of the ground. */
        if (ray.direction.y > 0.5F && glms_vec3_dot(ray.direction, normal) > 0 &&
            !sc_ray_scene_blocked(scene, ray, INFINITY))
            return true;
    }
    return false;
}

/* From the sky, and more than a sliver of it: a slit between two boxes is rightly dark. */
static bool can_be_seen(const ScRayScene *scene, const ScFacet *facet)
{
    int seen = 0;
    for (int i = 0; i < STEPS * STEPS; i++) {
        const div_t place = div(i, STEPS);
        const vec3s rim =
            glms_vec3_lerp(facet->corners[1], facet->corners[2], (place.rem + 0.5F) / STEPS);
        const vec3s point =
            glms_vec3_lerp(facet->corners[0], rim, sqrtf((place.quot + 0.5F) / STEPS));
        seen += sees_the_sky(scene, point, sc_facet_normal(facet));
    }
    return seen > STEPS * STEPS / 20;
}

START_TEST(no_wall_foot_that_can_be_seen_is_black)
{
    g_autoptr(ScLevel) level = town_new(26000);
    set_method(level, SC_QUALITY_FINAL, _i == 0 ? 24 : 64, _i + 1);
    ck_assert(sc_bake_in_place(level, NULL, NULL, NULL, NULL));
    g_autoptr(GArray) inside_out = g_array_new(FALSE, FALSE, sizeof(ScBounds));
    g_autoptr(ScRayScene) scene =
        sc_casters_scene_new(level, &(ScSkyBox){0}, sc_level_bounds(level), 0, inside_out, NULL);
    int feet = 0;
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        const ScMeshData *data = &sc_level_mesh_of(level, walk.record)->data;
        const ScColor *light = g_bytes_get_data(tile->light, NULL);
        for (guint corner = 0; corner < 3 * data->triangle_count; corner++) {
            const uint32_t vertex = data->indices[corner];
            if (data->normals[vertex].y != 0 || data->positions[vertex].y != 0)
                continue;
            feet++;
            const ScFacet facet = sc_mesh_facet(data, corner / 3, &tile->placed.matrix);
            ck_assert_msg(MAX(light[vertex].r, light[vertex].b) > 1 || !can_be_seen(scene, &facet),
                          "vertex %u of tile %u is black", vertex, walk.record->id);
        }
    }
    /* Each of four walls has three corners of triangles at its foot. */
    ck_assert_int_eq(feet, 630 * 4 * 3);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, no_wall_foot_that_can_be_seen_is_black, 0, 2);
}
