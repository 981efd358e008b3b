#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/progress-meter.h"

#include "editor/budget/in-view.h"
#include "editor/visibility/visibility.h"
#include "model/console/platform.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>

typedef struct {
    char *output;
    char *regions, *masks, *floors, *camera_height, *player_height, *distance;
    int threads;
    gboolean as_json;
} Request;

static void clear_request(Request *request)
{
    g_free(request->output);
    g_free(request->regions);
    g_free(request->masks);
    g_free(request->floors);
    g_free(request->camera_height);
    g_free(request->player_height);
    g_free(request->distance);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

/* In the order of their enums. */
#define REGION_WORDS "keep|one|blocks|connected"
#define MASK_WORDS "distance|traced"
#define FLOOR_WORDS "walkable|reached|all"

/* Leaves `choice` alone if `text` is NULL. */
static bool read_word(const char *option, const char *text, const char *words, int *choice,
                      GError **error)
{
    g_auto(GStrv) each = g_strsplit(words, "|", -1);
    for (int i = 0; text != NULL && each[i] != NULL; i++) {
        if (g_ascii_strcasecmp(text, each[i]) == 0) {
            *choice = i;
            return true;
        }
    }
    return text == NULL ||
           sc_fail(error, SC_ERROR_INVALID, _("%s takes %s, not “%s”"), option, words, text);
}

static bool read_length(const char *option, const char *text, double maximum, float *length,
                        GError **error)
{
    double number = 0;
    if (text == NULL)
        return true;
    if (!sc_command_numbers(text, ',', 1, &number) || number < SC_MIN_CAMERA_HEIGHT ||
        number > maximum)
        return sc_fail(error, SC_ERROR_INVALID, _("%s takes a number of cells from %g to %.0f"),
                       option, SC_MIN_CAMERA_HEIGHT, maximum);
    *length = (float)number;
    return true;
}

/* Changes `options` by what was asked for. */
static bool read_request(const Request *request, ScVisibilityOptions *options, GError **error)
{
    int regions = options->regions;
    int masks = options->masks;
    int floors = options->floors;
    if (!read_word("--regions", request->regions, REGION_WORDS, &regions, error) ||
        !read_word("--masks", request->masks, MASK_WORDS, &masks, error) ||
        !read_word("--floors", request->floors, FLOOR_WORDS, &floors, error))
        return false;
    options->regions = regions;
    options->masks = masks;
    options->floors = floors;
    options->threads = request->threads;
    return sc_command_check_threads(request->threads, error) &&
           sc_command_check_level_name(request->output, error) &&
           read_length("--camera-height", request->camera_height, SC_MAX_CAMERA_HEIGHT,
                       &options->camera_height, error) &&
           read_length("--player-height", request->player_height, SC_MAX_CAMERA_HEIGHT,
                       &options->player_height, error) &&
           read_length("--distance", request->distance, SC_MAX_COORDINATE, &options->draw_distance,
                       error);
}

static bool generate(ScLevel *level, const ScVisibilityOptions *options, GError **error)
{
    ScProgressMeter *meter = sc_progress_meter_new(_("Working out visibility"));
    g_autoptr(ScRegions) regions =
        sc_visibility_generate(level, options, sc_progress_meter_progress(meter), error);
    sc_progress_meter_free(meter);
    return regions != NULL && sc_level_put(level, &regions->record, error);
}

static void report(const ScLevel *level, ScInView in_view, double seconds, bool as_json)
{
    const ScRegionCosts costs = sc_region_costs(level);
    const int regions = sc_region_set_size(costs.used);
    const int budget = sc_profile_triangle_budget(sc_level_profile(level));
    if (costs.maximum > (size_t)budget)
        g_printerr(_("Warning: a camera region draws %zu triangles, over the budget of %d\n"),
                   costs.maximum, budget);
    if (!as_json) {
        g_printerr(_("Regions: %d. Of %zu triangles, a camera draws %zu on average and %zu at "
                     "most. Took %.3f s\n"),
                   regions, costs.total, costs.mean, costs.maximum, seconds);
        g_printerr(_("In view from where a player can stand: median %u, 95th percentile %u, "
                     "worst %u\n"),
                   in_view.median, in_view.p95, in_view.max);
        return;
    }
    g_autoptr(json_object) object = json_object_new_object();
    json_object_object_add(object, "seconds", sc_json_new_float((float)seconds));
    json_object_object_add(object, "regions", json_object_new_int(regions));
    json_object_object_add(object, "triangles", json_object_new_uint64(costs.total));
    json_object_object_add(object, "mean_drawn", json_object_new_uint64(costs.mean));
    json_object_object_add(object, "most_drawn", json_object_new_uint64(costs.maximum));
    json_object_object_add(object, "budget", json_object_new_int(budget));
    json_object *counts = json_object_new_object();
    json_object_object_add(counts, "median", json_object_new_uint64(in_view.median));
    json_object_object_add(counts, "p95", json_object_new_uint64(in_view.p95));
    json_object_object_add(counts, "max", json_object_new_uint64(in_view.max));
    json_object_object_add(object, "triangles_in_view", counts);
    sc_command_print_json(object);
}

ScExit sc_command_vis(const ScCommand *command, int argc, char **argv)
{
    g_auto(Request) request = {0};
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output, N_("Save here and not in place"),
         N_("OUT")},
        {"regions", 0, 0, G_OPTION_ARG_STRING, &request.regions,
         N_("If not given, keep them, or make connected areas if there are none"), REGION_WORDS},
        {"masks", 0, 0, G_OPTION_ARG_STRING, &request.masks, N_("Traced if not given"), MASK_WORDS},
        {"distance", 0, 0, G_OPTION_ARG_STRING, &request.distance,
         N_("How far the game draws; the furthest fog end if not given"), N_("CELLS")},
        {"camera-height", 0, 0, G_OPTION_ARG_STRING, &request.camera_height,
         N_("The most that a camera is above its floor; 2.5 if not given"), N_("CELLS")},
        {"player-height", 0, 0, G_OPTION_ARG_STRING, &request.player_height,
         N_("Decides where the player fits and jumps; 1.8 if not given"), N_("CELLS")},
        {"floors", 0, 0, G_OPTION_ARG_STRING, &request.floors,
         N_("Which floors a camera can be over; reached if not given"), FLOOR_WORDS},
        {"threads", 0, 0, G_OPTION_ARG_INT, &request.threads,
         N_("Use this many threads and not every core"), "N"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &request.as_json,
         N_("Print the time and the triangles drawn as one JSON object")},
        {0},
    };
    g_autofree char *path = sc_command_parse(command, entries, argc, argv);
    if (path == NULL)
        return SC_EXIT_USAGE;
    g_autoptr(GError) error = NULL;
    ScVisibilityOptions options = {0};
    /* Wrong usage is reported before the level, which gives the defaults, is opened. */
    if (!read_request(&request, &options, &error))
        return sc_command_misused(command, "%s", error->message);

    g_auto(ScOutput) output = {0};
    g_autoptr(ScLevel) level =
        sc_output_open_level(&output, path, request.output, SC_KIND_BIT(SC_KIND_REGIONS), &error);
    if (level == NULL)
        return sc_command_failed(error);
    options = sc_visibility_defaults(level);
    g_autoptr(GTimer) timer = g_timer_new();
    if (!read_request(&request, &options, &error) || !generate(level, &options, &error)) {
        sc_prefix_path(&error, path);
        return sc_command_failed(error);
    }
    g_timer_stop(timer);
    ScInView in_view;
    if (!sc_count_triangles_in_view(level, &in_view, NULL, &error) ||
        !sc_output_save(&output, level, &error))
        return sc_command_failed(error);
    report(level, in_view, g_timer_elapsed(timer, NULL), request.as_json);
    return SC_EXIT_OK;
}
