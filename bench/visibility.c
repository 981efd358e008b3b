/* Traces masks for each level that it is given, and compares culled and unculled pictures from
 * random viewpoints. Exits with 1 if any pixel differs. A folder stands for a dungeon of the kit
 * that it holds. */
#include "dungeon.h"
#include "editor/exchange/import.h"
#include "editor/files/level-file.h"
#include "model/game/zones.h"
#include "model/level/level-query.h"
#include "render/camera.h"
#include "render/offscreen.h"
#include "render/renderer.h"
#include "timing.h"
#include "viewpoints.h"

#include <stdio.h>
#include <string.h>

#define EXIT_USAGE 2
#define THREADS 2

typedef struct {
    int viewpoints, width;
    double camera_height, distance; /* 0 for the usual */
    gboolean keep, walkable;
} Settings;

typedef struct {
    guint pictures, differing_pictures;
    size_t differing_pixels;
    double traced, by_distance; /* triangles, over all viewpoints */
} Tally;

static size_t count_differences(GBytes *a, GBytes *b)
{
    const ScRgba *first = g_bytes_get_data(a, NULL);
    const ScRgba *second = g_bytes_get_data(b, NULL);
    size_t count = 0;
    for (size_t i = 0; i < g_bytes_get_size(a) / sizeof(ScRgba); i++)
        count += memcmp(&first[i], &second[i], sizeof(ScRgba)) != 0;
    return count;
}

/* In the start zone's fog, or else in fog that only cuts off at the draw distance. */
static ScFrame frame_for(const ScLevel *level, const Settings *settings, ScRay look)
{
    const ScCamera camera =
        sc_camera_looking(look.origin, glms_vec3_add(look.origin, look.direction));
    const ScZone *zone = sc_level_zone_or_start(level, SC_NO_ID);
    ScFrame frame = {
        .level = level,
        .view = sc_camera_view(&camera, sc_level_bounds(level), settings->width,
                               settings->width * 3 / 4),
        .fog = sc_zone_fog(zone, SC_DETAIL_MAX, look.origin),
        .culled = ~sc_regions_drawn_at(level, look.origin),
    };
    if (settings->distance > 0)
        frame.fog = (ScFog){SC_FOG_PIXEL,       zone->fog_color,    look.origin,
                            settings->distance, settings->distance, 1};
    sc_frame_enter_zone(&frame, zone);
    return frame;
}

/* Each of the two renderers keeps its own indices, so the unculled ones are built only once. */
static bool compare_pictures(ScRenderer *const renderers[2], ScFrame frame, Tally *tally,
                             GError **error)
{
    g_autoptr(GBytes) culled = sc_renderer_capture(renderers[0], &frame, NULL, error);
    frame.culled = 0;
    g_autoptr(GBytes) whole =
        culled != NULL ? sc_renderer_capture(renderers[1], &frame, NULL, error) : NULL;
    if (whole == NULL)
        return false;
    const size_t differing = count_differences(culled, whole);
    tally->pictures++;
    tally->differing_pictures += differing > 0;
    tally->differing_pixels += differing;
    const ScView *view = &frame.view;
    if (differing > 0)
        printf("  %zu pixels differ at --eye=%.3f,%.3f,%.3f --target=%.3f,%.3f,%.3f\n", differing,
               view->eye.x, view->eye.y, view->eye.z, view->eye.x + view->forward.x,
               view->eye.y + view->forward.y, view->eye.z + view->forward.z);
    return true;
}

static bool generate(ScLevel *level, const ScVisibilityOptions *options, GError **error)
{
    g_autoptr(ScRegions) regions = sc_visibility_generate(level, options, NULL, error);
    return regions != NULL && sc_level_put(level, &regions->record, error);
}

static size_t drawn_at(const ScLevel *level, const ScRegionCosts *costs, vec3s eye)
{
    const int region = sc_region_at(level, eye);
    return region == SC_NO_REGION ? costs->total : costs->drawn_from[region];
}

static bool judge(ScLevel *level, const Settings *settings, ScVisibilityOptions options,
                  Tally *tally, GError **error)
{
    g_autoptr(ScLevel) by_distance = sc_level_copy(level);
    options.regions = SC_REGIONS_KEEP;
    options.masks = SC_MASKS_DISTANCE;
    if (!generate(by_distance, &options, error))
        return false;
    g_autoptr(GArray) looks = viewpoints_new(level, &options, settings->viewpoints, error);
    g_autoptr(ScRenderer) first = looks != NULL ? sc_renderer_new(error) : NULL;
    g_autoptr(ScRenderer) second = first != NULL ? sc_renderer_new(error) : NULL;
    if (second == NULL)
        return false;
    const ScRegionCosts costs = sc_region_costs(level);
    const ScRegionCosts distance_costs = sc_region_costs(by_distance);
    for (guint i = 0; i < looks->len; i++) {
        const ScRay look = g_array_index(looks, ScRay, i);
        tally->traced += drawn_at(level, &costs, look.origin);
        tally->by_distance += drawn_at(level, &distance_costs, look.origin);
        const ScFrame frame = frame_for(level, settings, look);
        if ((frame.culled & costs.filled) != 0 &&
            !compare_pictures((ScRenderer *[]){first, second}, frame, tally, error))
            return false;
    }
    const double count = MAX(looks->len, 1);
    printf("  viewpoints      %u, of which %u cull something\n", looks->len, tally->pictures);
    printf("  differing       %u pictures, %zu pixels\n", tally->differing_pictures,
           tally->differing_pixels);
    printf("  mean triangles  %.0f traced, %.0f by distance, %zu with no culling (%.0f%%)\n\n",
           tally->traced / count, tally->by_distance / count, costs.total,
           100 * tally->traced / count / MAX(costs.total, 1));
    return true;
}

static bool run_level(const char *path, const Settings *settings, Tally *tally, GError **error)
{
    g_autoptr(ScLevel) level = g_file_test(path, G_FILE_TEST_IS_DIR) ? dungeon_new(path, error)
                                                                     : sc_level_open(path, error);
    if (level == NULL)
        return false;
    ScVisibilityOptions options = sc_visibility_defaults(level);
    options.regions = settings->keep ? SC_REGIONS_KEEP : SC_REGIONS_CONNECTED;
    options.floors = settings->walkable ? SC_FLOORS_WALKABLE : SC_FLOORS_REACHED;
    options.threads = THREADS;
    if (settings->camera_height > 0)
        options.camera_height =
            CLAMP(settings->camera_height, SC_MIN_CAMERA_HEIGHT, SC_MAX_CAMERA_HEIGHT);
    if (settings->distance > 0)
        options.draw_distance = settings->distance;
    const double cpu = process_time();
    const double wall = wall_time();
    if (!generate(level, &options, error))
        return false;
    printf("%s\n  generating      %.0f ms of CPU, %.0f ms by the clock on %d threads\n", path,
           process_time() - cpu, wall_time() - wall, THREADS);
    return judge(level, settings, options, tally, error);
}

int main(int argc, char **argv)
{
    sc_import_run_worker_if_asked(argc, argv);
    Settings settings = {.viewpoints = 1000, .width = 320};
    const GOptionEntry entries[] = {
        {"viewpoints", 0, 0, G_OPTION_ARG_INT, &settings.viewpoints, "1000 if not given", "N"},
        {"width", 0, 0, G_OPTION_ARG_INT, &settings.width, "Of 4:3 pictures; 320 if not given",
         "N"},
        {"camera-height", 0, 0, G_OPTION_ARG_DOUBLE, &settings.camera_height, "As in vis", "CELLS"},
        {"distance", 0, 0, G_OPTION_ARG_DOUBLE, &settings.distance, "As in vis", "CELLS"},
        {"keep", 0, 0, G_OPTION_ARG_NONE, &settings.keep, "Keep the level's own regions"},
        {"walkable", 0, 0, G_OPTION_ARG_NONE, &settings.walkable, "As vis --floors walkable"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("LEVEL|KIT_FOLDER...");
    g_autoptr(GError) error = NULL;
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &error) || argc < 2 ||
        settings.viewpoints < 0) {
        g_printerr("%s\n", error != NULL ? error->message : "Give one level or more; see --help");
        return EXIT_USAGE;
    }
    g_autoptr(ScOffscreen) offscreen = sc_offscreen_new(SC_GL_ANY, &error);
    bool same = true;
    for (int i = 1; i < argc && error == NULL; i++) {
        Tally tally = {0};
        same = run_level(argv[i], &settings, &tally, &error) && tally.differing_pixels == 0 && same;
    }
    if (error != NULL)
        g_printerr("%s\n", error->message);
    return same && error == NULL ? EXIT_SUCCESS : EXIT_FAILURE;
}
