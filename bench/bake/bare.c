/* The least that any bake on Embree must do: all else is prepared beforehand, and no light is
 * worked out. It goes through the thin wrapper that hides Embree's version. */
#include "parts.h"

#include "editor/bake/samples.h"
#include "editor/spatial/ray-scene.h"
#include "editor/threads/parallel.h"
#include "model/level/level-query.h"

#define VERTICES_PER_BATCH 128

struct Bare {
    const ScBakeSettings *settings;
    size_t vertex_count, triangle_count;
    ScSample *samples;
    uint32_t *indices;
    vec3s *directions; /* around +Z */
    vec3s to_sun;
    ScRayScene *scene;
};

Bare *bare_new(const ScLevel *level)
{
    const ScLevelCounts counts = sc_level_counts(level);
    const ScBakeSettings *settings = sc_level_bake(level);
    Bare *bare = g_new(Bare, 1);
    *bare = (Bare){
        .settings = settings,
        .samples = g_new(ScSample, counts.vertices),
        .indices = g_new(uint32_t, 3 * counts.triangles),
        .directions = sc_fibonacci_hemisphere(settings->ao_rays),
        .to_sun = sc_direction_from_angles(settings->sun_azimuth, settings->sun_elevation),
    };
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScMesh *mesh = sc_level_mesh_of(level, walk.record);
        sc_samples_of_tile(sc_tile_or_brush(walk.record), mesh, bare->samples + bare->vertex_count);
        for (guint i = 0; i < 3 * mesh->data.triangle_count; i++)
            bare->indices[3 * bare->triangle_count + i] =
                bare->vertex_count + mesh->data.indices[i];
        bare->vertex_count += mesh->data.vertex_count;
        bare->triangle_count += mesh->data.triangle_count;
    }
    return bare;
}

void bare_free(Bare *bare)
{
    g_free(bare->samples);
    g_free(bare->indices);
    g_free(bare->directions);
    g_free(bare);
}

static void trace_vertices(size_t first, size_t end, gpointer data)
{
    const Bare *bare = data;
    for (size_t i = first; i < end; i++) {
        const ScSample *sample = &bare->samples[i];
        mat3s frame = {.col[2] = sample->normal};
        sc_tangent_frame(sample->normal, &frame.col[0], &frame.col[1]);
        for (int ray = 0; ray < bare->settings->ao_rays; ray++) {
            const vec3s direction = glms_mat3_mulv(frame, bare->directions[ray]);
            sc_ray_scene_blocked(bare->scene, (ScRay){sample->origin, direction},
                                 bare->settings->ao_radius);
        }
        sc_ray_scene_blocked(bare->scene, (ScRay){sample->origin, bare->to_sun}, INFINITY);
    }
}

void bare_trace(Bare *bare)
{
    const ScRaySceneOptions plan = {bare->vertex_count, bare->triangle_count, .threads = THREADS};
    g_autoptr(ScRayScene) scene = sc_ray_scene_new(&plan, NULL);
    g_assert(scene != NULL);
    vec3s *vertices = sc_ray_scene_vertices(scene);
    for (size_t i = 0; i < bare->vertex_count; i++)
        vertices[i] = bare->samples[i].position;
    memcpy(sc_ray_scene_indices(scene), bare->indices, 3 * bare->triangle_count * sizeof(uint32_t));
    sc_ray_scene_build(scene, NULL);
    bare->scene = scene;
    sc_parallel_for(bare->vertex_count, VERTICES_PER_BATCH, THREADS, trace_vertices, bare, NULL,
                    NULL);
}
