#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/progress-meter.h"

#include "editor/bake/bake.h"
#include "editor/bake/presets.h"
#include "editor/bake/scenario-bake.h"
#include "editor/edits/scenarios.h"
#include "model/file/disk.h"
#include "model/file/record-reader.h"

#include <glib/gi18n.h>

typedef struct {
    char *output;
    char *preset_name;
    char *quality;
    char *scenario_name;
    GStrv assignments;
    int threads;
    gboolean thaw, as_json;
    ScPreset preset;
    ScId scenario;
} Request;

static void clear_request(Request *request)
{
    g_free(request->output);
    g_free(request->preset_name);
    g_free(request->quality);
    g_free(request->scenario_name);
    g_strfreev(request->assignments);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, clear_request)

static bool override_settings(const Request *request, ScRecord *settings, GError **error)
{
    if (request->quality != NULL &&
        !sc_record_set_from_text(settings, "quality", request->quality, error))
        return false;
    for (GStrv each = request->assignments; each != NULL && *each != NULL; each++) {
        g_auto(GStrv) parts = g_strsplit(*each, "=", 2);
        if (g_strv_length(parts) != 2)
            return sc_fail(error, SC_ERROR_INVALID, _("--set takes KEY=VALUE, not “%s”"), *each);
        if (!sc_record_set_from_text(settings, parts[0], parts[1], error))
            return false;
    }
    return true;
}

/* Whatever is wrong without looking at the level is wrong usage. */
static bool check_request(Request *request, GError **error)
{
    if (!sc_command_check_threads(request->threads, error) ||
        !sc_command_check_level_name(request->output, error))
        return false;
    if (request->preset_name != NULL &&
        !sc_preset_find(request->preset_name, &request->preset, error))
        return false;
    g_autoptr(ScRecord) trial = sc_record_new(SC_KIND_BAKE);
    return override_settings(request, trial, error);
}

static bool change_settings(const Request *request, ScLevel *level, GError **error)
{
    g_autoptr(ScBakeSettings) settings = sc_level_bake_in(level, request->scenario);
    if ((request->preset_name != NULL &&
         !sc_preset_apply(request->preset, level, settings, error)) ||
        !override_settings(request, &settings->record, error))
        return false;
    if (request->scenario == SC_NO_ID)
        return sc_level_put(level, &settings->record, error);
    g_autoptr(ScRecord) scenario =
        sc_record_copy(&sc_level_scenario(level, request->scenario)->record);
    sc_scenario_take_settings((ScScenario *)scenario, level, settings);
    return sc_level_put(level, scenario, error);
}

static bool bake_chosen(const Request *request, ScLevel *level, ScProgress *progress,
                        ScBakeStats *stats, GError **error)
{
    const int threads = request->threads;
    if (request->scenario != SC_NO_ID)
        return sc_bake_scenario_in_place(level, request->scenario, threads, progress, stats, error);
    const guint others =
        request->scenario_name == NULL ? sc_level_count(level, SC_KIND_SCENARIO) : 0;
    g_autoptr(ScProgress) first = sc_progress_new_part(progress, 0, 1.0 / (others + 1));
    g_autoptr(ScProgress) rest = sc_progress_new_part(progress, 1.0 / (others + 1), 1);
    return sc_bake_in_place(level, &(ScBakeOptions){.threads = threads}, first, stats, error) &&
           (others == 0 ||
            sc_bake_scenarios_in_place(level, SC_SCENARIOS_ALL, threads, rest, stats, error));
}

static bool bake(const Request *request, ScLevel *level, ScBakeStats *stats, GError **error)
{
    if (!change_settings(request, level, error))
        return false;
    g_autoptr(GArray) frozen = sc_level_frozen_tiles(level);
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    sc_edit_freeze_light(edit, frozen, !request->thaw);
    if (!sc_edit_apply(edit, level, error))
        return false;
    if (frozen->len > 0 && !request->thaw)
        g_printerr(ngettext("%u tile or brush keeps its frozen light; --thaw bakes it too\n",
                            "%u tiles or brushes keep their frozen light; --thaw bakes them too\n",
                            frozen->len),
                   frozen->len);
    ScProgressMeter *meter = sc_progress_meter_new(_("Baking"));
    const bool baked = bake_chosen(request, level, sc_progress_meter_progress(meter), stats, error);
    sc_progress_meter_free(meter);
    return baked;
}

static void report(ScBakeStats stats, bool as_json)
{
    if (!as_json) {
        g_printerr(_("Baked %zu vertices with %zu rays in %.3f s\n"), stats.vertices, stats.rays,
                   stats.seconds);
        return;
    }
    g_autoptr(json_object) object = json_object_new_object();
    json_object_object_add(object, "seconds", sc_json_new_float((float)stats.seconds));
    json_object_object_add(object, "vertices", json_object_new_uint64(stats.vertices));
    json_object_object_add(object, "rays", json_object_new_uint64(stats.rays));
    sc_command_print_json(object);
}

ScExit sc_command_bake(const ScCommand *command, int argc, char **argv)
{
    g_auto(Request) request = {0};
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output, N_("Save here and not in place"),
         N_("OUT")},
        {"preset", 0, 0, G_OPTION_ARG_STRING, &request.preset_name,
         N_("The look; level aims the sun as the level’s directional light"),
         "day|dusk|night|cave|flat|level"},
        {"quality", 0, 0, G_OPTION_ARG_STRING, &request.quality, N_("The method to bake by"),
         "classic|final"},
        {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request.assignments,
         N_("Change a bake setting, after the preset; may be repeated"), N_("KEY=VALUE")},
        {"scenario", 0, 0, G_OPTION_ARG_STRING, &request.scenario_name,
         N_("Bake and change only this scenario, or default; all if not given"), N_("NAME")},
        {"thaw", 0, 0, G_OPTION_ARG_NONE, &request.thaw, N_("Replace frozen light too")},
        {"threads", 0, 0, G_OPTION_ARG_INT, &request.threads,
         N_("Use this many threads and not every core"), "N"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &request.as_json,
         N_("Print seconds, vertices and rays as one JSON object")},
        {0},
    };
    g_autofree char *path = sc_command_parse(command, options, argc, argv);
    if (path == NULL)
        return SC_EXIT_USAGE;
    g_autoptr(GError) error = NULL;
    if (!check_request(&request, &error))
        return sc_command_misused(command, "%s", error->message);

    g_auto(ScOutput) output = {0};
    g_autoptr(ScLevel) level =
        sc_output_open_level(&output, path, request.output, SC_KIND_BIT(SC_KIND_BAKE), &error);
    if (level == NULL ||
        !sc_command_find_scenario(level, path, request.scenario_name, &request.scenario, &error))
        return sc_command_failed(error);
    ScBakeStats stats = {0};
    if (!bake(&request, level, &stats, &error)) {
        sc_prefix_path(&error, path);
        return sc_command_failed(error);
    }
    if (!sc_output_save(&output, level, &error))
        return sc_command_failed(error);
    report(stats, request.as_json);
    return SC_EXIT_OK;
}
