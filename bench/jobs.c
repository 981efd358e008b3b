/* The work that the window does in the background. Each is timed a few times, and the best counts.
 */
#include "bench.h"
#include "editor/bake/bake.h"
#include "editor/bake/ray-scene.h"
#include "editor/bake/samples.h"
#include "editor/level-file.h"
#include "editor/parallel.h"
#include "model/level-query.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

#define REPEATS 3
#define VERTICES_PER_BATCH 128
#define GOLDEN_ANGLE 2.39996323F

typedef struct {
    double cpu, wall;
} Time;

static Time now(void)
{
    return (Time){process_time(), wall_time()};
}

static void keep_best(Time *best, Time start)
{
    const Time end = now();
    const Time taken = {end.cpu - start.cpu, end.wall - start.wall};
    *best =
        best->wall == 0 ? taken : (Time){MIN(best->cpu, taken.cpu), MIN(best->wall, taken.wall)};
}

static void report(const char *name, Time time, const char *note)
{
    printf("%-28s %7.0f %7.0f  %s\n", name, time.cpu, time.wall, note);
}

/* The bake's triangles and about its rays, with all but Embree's own work done beforehand. */
typedef struct {
    size_t vertex_count, triangle_count;
    ScSample *samples;
    uint32_t *indices;
    int rays_per_vertex; /* the last goes to the sun */
    vec3s *directions;   /* around +Z */
    vec3s to_sun;
    float reach;
    size_t rays;
    ScRayScene *scene;
} Bare;

static Bare bare_of(const ScLevel *level)
{
    const ScLevelCounts counts = sc_level_counts(level);
    const ScBakeSettings *settings = sc_level_bake(level);
    Bare bare = {
        .samples = g_new(ScSample, counts.vertices),
        .indices = g_new(uint32_t, 3 * counts.triangles),
        .rays_per_vertex = settings->ao_rays + 1,
        .directions = g_new(vec3s, settings->ao_rays),
        .to_sun = sc_direction_from_angles(settings->sun_azimuth, settings->sun_elevation),
        .reach = settings->ao_radius,
    };
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScMesh *mesh = sc_level_mesh_of(level, walk.record);
        sc_samples_of_tile(sc_tile_or_brush(walk.record), mesh, bare.samples + bare.vertex_count);
        for (guint i = 0; i < 3 * mesh->data.triangle_count; i++)
            bare.indices[3 * bare.triangle_count + i] = bare.vertex_count + mesh->data.indices[i];
        bare.vertex_count += mesh->data.vertex_count;
        bare.triangle_count += mesh->data.triangle_count;
    }
    for (int i = 0; i < settings->ao_rays; i++) {
        const float lift = asinf(sqrtf((i + 0.5F) / settings->ao_rays));
        bare.directions[i] = sc_vec3(cosf(lift) * cosf(i * GOLDEN_ANGLE),
                                     cosf(lift) * sinf(i * GOLDEN_ANGLE), sinf(lift));
    }
    return bare;
}

static void trace_vertices(size_t first, size_t end, gpointer data)
{
    const Bare *bare = data;
    const int ao_rays = bare->rays_per_vertex - 1;
    for (size_t i = first; i < end; i++) {
        const ScSample *sample = &bare->samples[i];
        mat3s frame = {.col[2] = sample->normal};
        sc_tangent_frame(sample->normal, &frame.col[0], &frame.col[1]);
        for (int ray = 0; ray < ao_rays; ray++) {
            const vec3s direction = glms_mat3_mulv(frame, bare->directions[ray]);
            sc_ray_scene_blocked(bare->scene, (ScRay){sample->origin, direction}, bare->reach);
        }
        if (bare->vertex_count * ao_rays + i < bare->rays)
            sc_ray_scene_blocked(bare->scene, (ScRay){sample->origin, bare->to_sun}, INFINITY);
    }
}

static void trace_bare(Bare *bare)
{
    const ScRayScenePlan plan = {bare->vertex_count, bare->triangle_count};
    g_autoptr(ScRayScene) scene = sc_ray_scene_new(&plan, NULL);
    g_assert(scene != NULL);
    vec3s *vertices = sc_ray_scene_vertices(scene);
    for (size_t i = 0; i < bare->vertex_count; i++)
        vertices[i] = bare->samples[i].position;
    memcpy(sc_ray_scene_indices(scene), bare->indices, 3 * bare->triangle_count * sizeof(uint32_t));
    sc_ray_scene_build(scene, NULL);
    bare->scene = scene;
    sc_parallel_for(bare->vertex_count, VERTICES_PER_BATCH, 0, trace_vertices, bare, NULL, NULL);
}

void time_bake(const ScLevel *level)
{
    Time baking = {0};
    Time tracing = {0};
    Bare bare = bare_of(level);
    for (int i = 0; i < REPEATS; i++) {
        Time start = now();
        g_autoptr(ScBakeResult) result = sc_bake(level, NULL, NULL, NULL);
        keep_best(&baking, start);
        bare.rays = sc_bake_result_stats(result).rays;
        start = now();
        trace_bare(&bare);
        keep_best(&tracing, start);
    }
    g_autofree char *note = g_strdup_printf("%zu rays", bare.rays);
    printf("\n%-28s %7s %7s\n", "ms for a job", "CPU", "clock");
    report("Bake", baking, note);
    report("Embree alone", tracing, note);
    g_free(bare.samples);
    g_free(bare.indices);
    g_free(bare.directions);
}

void time_files(const ScLevel *level)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_dir_make_tmp("sconce-bench-XXXXXX", &error);
    g_assert_no_error(error);
    g_autofree char *path = g_build_filename(folder, "hills.sconce", NULL);
    Time saving = {0};
    Time opening = {0};
    for (int i = 0; i < REPEATS; i++) {
        Time start = now();
        sc_level_save(level, path, &error);
        keep_best(&saving, start);
        g_assert_no_error(error);
        start = now();
        g_autoptr(ScLevel) opened = sc_level_open(path, &error);
        keep_best(&opening, start);
        g_assert_no_error(error);
    }
    GStatBuf status = {0};
    g_stat(path, &status);
    g_autofree char *size = g_format_size(status.st_size);
    report("Save", saving, size);
    report("Open", opening, size);
    g_remove(path);
    g_rmdir(folder);
}
