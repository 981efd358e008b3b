#include "targets.h"

#include "editor/bake/bake.h"
#include "editor/exchange/export.h"
#include "editor/files/level-file.h"
#include "editor/problems/problems.h"
#include "model/file/level-json.h"
#include "model/level/level-query.h"

/* A bake and an export take a hundred times as long as the rest, so only some inputs get them. */
#define SLOW_STEPS_ONE_IN 8
#define MAX_BAKED_VERTICES 200
#define MAX_RAYS 8

bool fuzz_refused(const GError *error)
{
    g_assert(error != NULL && error->message[0] != '\0');
    g_assert(g_utf8_validate(error->message, -1, NULL));
    return false;
}

void fuzz_round_trip(const ScLevel *level)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) first = sc_level_to_json(level);
    g_autoptr(ScLevel) reread = sc_level_from_json(first, &error);
    g_assert_no_error(error);
    g_autoptr(GBytes) second = sc_level_to_json(reread);
    g_assert(g_bytes_equal(first, second));
}

static void check_meshes(const ScLevel *level)
{
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScMesh *mesh = sc_level_mesh_of(level, walk.record);
        const ScTile *tile = sc_tile_or_brush(walk.record);
        g_autofree ScRgba *colors = g_new(ScRgba, mesh->data.vertex_count);
        sc_tile_final_colors(tile, mesh, 1, colors);
        for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
            for (guint i = 0; i < 3 * run.triangle_count; i++)
                g_assert(run.indices[i] < mesh->data.vertex_count);
        }
        const ScBounds bounds = sc_level_bounds_of(level, walk.record);
        g_assert(glms_vec3_isvalid(bounds.min) && glms_vec3_isvalid(bounds.max));
    }
}

static void bake_and_export(ScLevel *level, const char *folder)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScBakeSettings) bake =
        (ScBakeSettings *)sc_record_copy(&sc_level_bake(level)->record);
    bake->ao_rays = MIN(bake->ao_rays, MAX_RAYS);
    sc_level_put(level, SC_RECORD(bake), NULL);
    sc_bake_in_place(level, &(ScBakeOptions){.threads = 1}, NULL, NULL, &error);
    g_assert_no_error(error);
    fuzz_round_trip(level);
    g_autofree char *path = g_build_filename(folder, "level.glb", NULL);
    sc_export(level, path, (ScExportOptions){.punctual_lights = true}, NULL, NULL, &error);
    g_assert_no_error(error);
}

bool fuzz_level(GBytes *input, const char *folder)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScLevel) level = sc_level_open_bytes(input, &error);
    if (level == NULL)
        return fuzz_refused(error);
    fuzz_round_trip(level);
    check_meshes(level);
    g_ptr_array_unref(sc_problems_find(level, SC_SEVERITY_INFO));
    if (g_bytes_get_size(input) % SLOW_STEPS_ONE_IN == 0 &&
        sc_level_counts(level).vertices <= MAX_BAKED_VERTICES)
        bake_and_export(level, folder);
    return true;
}
