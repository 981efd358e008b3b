/* Times sculpting under live light, and how opening, baking and exporting a terrain grow with its
 * size. Exits with 1 if a figure is over its limit. The arguments "sculpt" and "size" choose parts.
 */
#include "editor/bake/live.h"
#include "editor/exchange/export.h"
#include "editor/tools/toolbox.h"
#include "model/file/level-json.h"
#include "model/geometry/brush-mesh.h"
#include "model/terrain/field.h"
#include "put.h"
#include "render/camera.h"
#include "timing.h"

#include <glib/gstdio.h>
#include <stdio.h>

#define SCULPTED_SIDE 257
#define PIECES 2000
#define STEPS 60
#define STEP_LIMIT_MS 16
/* The cost of a vertex on the largest terrain, as a multiple of that on the smallest. */
#define GROWTH_LIMIT 2
#define VIEW_DISTANCE 40

static float hills_at(int x, int z)
{
    return 6 * sinf((float)x / 17) * cosf((float)z / 23) + sinf((float)(x + 2 * z) / 5);
}

static ScLevel *hills_level(int side)
{
    ScLevel *level = sc_level_new();
    ScTerrain *terrain = sc_terrain_new();
    terrain->columns = terrain->rows = side;
    for (int i = 0; i < side * side; i++)
        sc_terrain_set_height(terrain, i % side, i / side, hills_at(i % side, i / side));
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    sc_edit_add(edit, SC_RECORD(terrain));
    if (!sc_edit_apply(edit, level, NULL))
        g_assert_not_reached();
    return level;
}

/* Posts of about 100 triangles. */
static void scatter(ScLevel *level)
{
    const ScBrushForm form = {SC_SHAPE_CYLINDER, .sides = 12, .max_edge = 1, .texture_size = 2};
    const vec3s size = sc_vec3(1, 3, 1);
    const ScId mesh =
        put(level, SC_RECORD(sc_brush_mesh_new(&form, &(ScTransform){.scale = size})));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < PIECES; i++) {
        const int x = g_rand_int_range(random, 0, SCULPTED_SIDE);
        const int z = g_rand_int_range(random, 0, SCULPTED_SIDE);
        ScTile *tile = sc_tile_new();
        tile->mesh = mesh;
        tile->placed.transform =
            (ScTransform){sc_vec3((float)x, hills_at(x, z), (float)z), .scale = size};
        put(level, SC_RECORD(tile));
    }
}

static void note(bool *happened)
{
    *happened = true;
}

static void wait_for(const ScLive *live, const bool *relit)
{
    while (!*relit && sc_live_is_unsettled(live))
        g_main_context_iteration(NULL, TRUE);
}

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *times)
{
    qsort(times, STEPS, sizeof *times, by_size);
    return times[STEPS / 2];
}

static void aim(ScPointer *pointer, int x, int z)
{
    sc_view_project(&pointer->view, sc_vec3((float)x, hills_at(x, z), (float)z), &pointer->pixel);
}

/* To and fro, by a dab or two of the usual radius. */
static bool time_stroke(ScDocument *document, ScLive *live, ScPointer pointer)
{
    const int middle = SCULPTED_SIDE / 2;
    g_autoptr(ScToolbox) toolbox = sc_toolbox_new(document);
    sc_toolbox_set_tool(toolbox, "terrain");
    bool relit = false;
    const gulong handler = g_signal_connect_swapped(live, "relit", G_CALLBACK(note), &relit);
    aim(&pointer, middle - 15, middle - 4);
    const double pressed = wall_time();
    sc_toolbox_press(toolbox, &pointer, 1);
    const double press = wall_time() - pressed;
    wait_for(live, &relit);
    double edits[STEPS];
    double lit[STEPS];
    const double cpu_before = process_time();
    for (int i = 0; i < STEPS; i++) {
        aim(&pointer, middle + 15 - abs(2 * (i + 1) % 60 - 30), middle - 4 + i / 8);
        relit = false;
        const double start = wall_time();
        sc_toolbox_move(toolbox, &pointer);
        edits[i] = wall_time() - start;
        g_assert(sc_live_is_unsettled(live));
        wait_for(live, &relit);
        lit[i] = wall_time() - start;
    }
    const double cpu = (process_time() - cpu_before) / STEPS;
    sc_toolbox_release(toolbox, &pointer);
    g_signal_handler_disconnect(live, handler);
    printf("The press %.1f ms, a step's edit %.1f ms; the stroke's undo holds %zu kB\n", press,
           median(edits), sc_history_bytes(sc_document_history(document)) / 1000);
    const bool quick =
        report_against("ms for a step with its first light", median(lit), STEP_LIMIT_MS);
    printf("The slowest took %.1f ms; all threads together take %.1f ms of CPU a step\n",
           lit[STEPS - 1], cpu);
    return quick;
}

static bool time_sculpting(void)
{
    printf("%d × %d vertices and %d pieces\n", SCULPTED_SIDE, SCULPTED_SIDE, PIECES);
    ScLevel *level = hills_level(SCULPTED_SIDE);
    scatter(level);
    g_autoptr(ScDocument) document = sc_document_new();
    sc_document_reset(document, level, NULL, false);
    g_autoptr(ScLive) live = sc_live_new(document);
    ScCamera camera = sc_camera_default();
    camera.distance = VIEW_DISTANCE;
    camera.pivot = sc_vec3(SCULPTED_SIDE / 2.0F, 0, SCULPTED_SIDE / 2.0F);
    const ScBounds scene = sc_bounds_grow((ScBounds){camera.pivot, camera.pivot}, SCULPTED_SIDE);
    const ScPointer pointer = {sc_camera_view(&camera, scene, 1280, 720)};
    const ScFrustum frustum = sc_frustum_new(&pointer.view, &(ScFog){0});
    sc_live_set_views(live, &frustum, 1);
    sc_live_set_enabled(live, true);
    ScEdit *first = sc_document_edit(document, "Warm up");
    SC_EDIT(ScBakeSettings, first, sc_level_bake(level))->sun_azimuth += 5;
    sc_document_apply(document, first, NULL);
    wait_for(live, &(bool){false});
    sc_history_clear(sc_document_history(document));
    const bool quick = time_stroke(document, live, pointer);
    sc_live_set_enabled(live, false);
    return quick;
}

enum {
    OPEN,
    BAKE,
    EXPORT,
    MEMORY,
    COST_COUNT
};

/* CPU milliseconds, and the most megabytes so far. */
static void measure(int side, const char *output, double costs[COST_COUNT])
{
    ScLevel *made = hills_level(side);
    g_autoptr(GBytes) file = sc_level_to_json(made);
    sc_level_free(made);
    double start = process_time();
    g_autoptr(ScLevel) level = sc_level_from_json(file, NULL);
    costs[OPEN] = process_time() - start;
    ScBakeSettings *settings = (ScBakeSettings *)sc_record_copy(&sc_level_bake(level)->record);
    settings->quality = SC_QUALITY_CLASSIC;
    put(level, &settings->record);
    start = process_time();
    bool done = sc_bake_in_place(level, NULL, NULL, NULL, NULL);
    costs[BAKE] = process_time() - start;
    start = process_time();
    done = done && sc_export(level, output, (ScExportOptions){0}, NULL, NULL, NULL);
    costs[EXPORT] = process_time() - start;
    costs[MEMORY] = peak_megabytes();
    g_assert(done);
    printf("%4d × %-4d %8.0f %8.0f %8.0f %8.0f\n", side, side, costs[OPEN], costs[BAKE],
           costs[EXPORT], costs[MEMORY]);
}

static bool time_sizes(void)
{
    static const int sides[] = {257, 513, 1025};
    static const char *const names[] = {"Opening", "Baking", "Exporting", "Memory"};
    g_autofree char *folder = g_dir_make_tmp("sconce-terrain-XXXXXX", NULL);
    g_autofree char *output = g_build_filename(folder, "terrain.glb", NULL);
    printf("%-11s %8s %8s %8s %8s\n", "CPU ms", "open", "bake", "export", "peak MB");
    double costs[G_N_ELEMENTS(sides)][COST_COUNT];
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        measure(sides[i], output, costs[i]);
    g_remove(output);
    g_rmdir(folder);
    const double larger = pow((double)sides[2] / sides[0], 2);
    bool even = true;
    for (int cost = 0; cost < COST_COUNT; cost++) {
        g_autofree char *name = g_strdup_printf("%s: growth for each vertex", names[cost]);
        even = report_against(name, costs[2][cost] / costs[0][cost] / larger, GROWTH_LIMIT) && even;
    }
    return even;
}

int main(int argc, char **argv)
{
    const char *const *parts = (const char *const *)argv + 1;
    /* First, since the peak of memory only rises. */
    const bool even = (argc > 1 && !g_strv_contains(parts, "size")) || time_sizes();
    const bool quick = (argc > 1 && !g_strv_contains(parts, "sculpt")) || time_sculpting();
    return even && quick ? EXIT_SUCCESS : EXIT_FAILURE;
}
