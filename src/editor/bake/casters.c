#include "editor/bake/casters.h"

#include "editor/bake/lamps.h"
#include "model/level/level-query.h"

/* Covers the small offsets of ray origins from their vertices. */
#define MARGIN 0.25F

/* The space that rays from the tiles being lit can pass through. Nothing outside it can shade
 * them. */
typedef struct {
    ScBounds nearby; /* occlusion rays and those to point lights */
    ScBounds receivers;
    vec3s to_sun;
} Reach;

bool sc_box_may_shade(ScBounds caster, ScBounds receiver, vec3s to_sun)
{
    /* A moving box meets another exactly when its centre meets their Minkowski sum. */
    const vec3s half = glms_vec3_scale(sc_bounds_size(receiver), 0.5F);
    const ScBounds sum = {glms_vec3_sub(caster.min, half), glms_vec3_add(caster.max, half)};
    return isfinite(sc_ray_enter_bounds((ScRay){sc_bounds_center(receiver), to_sun}, sum));
}

static Reach reach_of(const ScLevel *level, ScBounds receivers)
{
    const ScBakeSettings *settings = sc_level_bake(level);
    receivers = sc_bounds_grow(receivers, MARGIN);
    Reach reach = {
        .nearby = sc_bounds_grow(receivers, settings->ao_radius),
        .receivers = receivers,
        .to_sun = sc_direction_from_angles(settings->sun_azimuth, settings->sun_elevation),
    };
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT)); sc_walk_next(&walk);) {
        const ScLight *light = (const ScLight *)walk.record;
        if (sc_bounds_overlap(sc_lamp_reach(light), receivers))
            reach.nearby = sc_bounds_union(reach.nearby, sc_lamp_source_bounds(light));
    }
    return reach;
}

static bool within(const Reach *reach, ScBounds bounds)
{
    /* Takes in a margin, since small shells and lamp housings are only recognised when they are
     * whole. */
    bounds = sc_bounds_grow(bounds, MAX(SC_MAX_SMALL_SHELL, SC_HOUSING_REACH));
    return sc_bounds_overlap(reach->nearby, bounds) ||
           sc_box_may_shade(bounds, reach->receivers, reach->to_sun);
}

static bool casts(const ScLevel *level, const ScMeshRun *run)
{
    return sc_level_material(level, run->material)->alpha_mode != SC_ALPHA_BLEND;
}

ScTriangles sc_casters_count(const ScLevel *level, const GPtrArray *casters)
{
    ScTriangles triangles = {0};
    for (guint i = 0; i < casters->len; i++) {
        const ScMesh *mesh = sc_level_mesh_of(level, casters->pdata[i]);
        triangles.vertex_count += mesh->data.vertex_count;
        for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);)
            triangles.count += casts(level, &run) ? run.triangle_count : 0;
    }
    return triangles;
}

void sc_casters_fill(const ScLevel *level, const GPtrArray *casters, const ScTriangles *triangles)
{
    uint32_t *indices = triangles->indices;
    uint32_t base = 0;
    for (guint i = 0; i < casters->len; i++) {
        const ScPlaced *placed = casters->pdata[i];
        const ScMesh *mesh = sc_level_mesh_of(level, &placed->record);
        for (guint v = 0; v < mesh->data.vertex_count; v++)
            triangles->vertices[base + v] =
                sc_matrix_point(&placed->matrix, mesh->data.positions[v]);
        const guint second = sc_matrix_is_mirrored(&placed->matrix) ? 2 : 1;
        for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
            const guint count = casts(level, &run) ? 3 * run.triangle_count : 0;
            for (guint corner = 0; corner < count; corner += 3) {
                *indices++ = base + run.indices[corner];
                *indices++ = base + run.indices[corner + second];
                *indices++ = base + run.indices[corner + 3 - second];
            }
        }
        base += mesh->data.vertex_count;
    }
}

void sc_casters_drop_shells(const ScTriangles *triangles, const ScSkyBox *sky, GArray *inside_out)
{
    g_array_set_size(inside_out, 0);
    sc_collapse_inside_out_shells(triangles, inside_out);
    for (size_t i = 0; sky->found && i < triangles->count; i++) {
        if (sc_sky_box_has(sky, triangles->vertices[triangles->indices[3 * i]]))
            sc_triangles_collapse(triangles, i);
    }
}

ScRayScene *sc_casters_scene_new(const ScLevel *level, const ScSkyBox *sky, ScBounds receivers,
                                 int threads, GArray *inside_out, GError **error)
{
    const Reach reach = reach_of(level, receivers);
    g_autoptr(GPtrArray) casters = g_ptr_array_new();
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        if (sc_tile_or_brush(walk.record)->casts_shadow &&
            within(&reach, sc_level_bounds_of(level, walk.record)))
            g_ptr_array_add(casters, SC_RECORD(walk.record));
    }
    return sc_casters_scene_of(level, casters, sky, (ScRaySceneOptions){.threads = threads},
                               inside_out, error);
}

ScRayScene *sc_casters_scene_of(const ScLevel *level, const GPtrArray *casters, const ScSkyBox *sky,
                                ScRaySceneOptions options, GArray *inside_out, GError **error)
{
    ScTriangles triangles = sc_casters_count(level, casters);
    options.vertices = triangles.vertex_count;
    options.solid = triangles.count;
    options.filtered = true;
    g_autoptr(ScRayScene) scene = sc_ray_scene_new(&options, error);
    if (scene == NULL)
        return NULL;
    triangles.vertices = sc_ray_scene_vertices(scene);
    triangles.indices = sc_ray_scene_indices(scene);
    sc_casters_fill(level, casters, &triangles);
    sc_casters_drop_shells(&triangles, sky, inside_out);
    return sc_ray_scene_build(scene, error) ? g_steal_pointer(&scene) : NULL;
}
