#include "app/cli/command.h"
#include "app/cli/progress-meter.h"

#include "editor/exchange/export.h"
#include "editor/exchange/export/geometry.h"
#include "editor/files/level-file.h"
#include "editor/problems/problems.h"
#include "model/file/disk.h"
#include "model/file/level-json.h"
#include "model/file/paths.h"

#include <glib/gi18n.h>

/* Whether the name promises a format other than the one that would be written. */
static bool names_other_format(const char *path, const ScExporter *exporter)
{
    /* A platform's files refer to each other by their names. */
    if (exporter->target != SC_TARGET_ANY)
        return !sc_path_has_suffix(path, exporter->suffix);
    static const char *const suffixes[] = {SC_LEVEL_SUFFIX, ".fbx", ".dae", ".json"};
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        if (sc_path_has_suffix(path, suffixes[i]))
            return true;
    }
    return false;
}

static void warn_about_errors(const ScLevel *level)
{
    g_autoptr(GPtrArray) errors = sc_problems_find(level, SC_SEVERITY_ERROR);
    for (guint i = 0; i < errors->len; i++) {
        const ScProblem *problem = errors->pdata[i];
        g_printerr(_("Warning: the level has an error: %s [%s]\n"), problem->message,
                   problem->rule->code);
    }
}

static void report_patch(const ScLevel *level, const ScExportStats *stats)
{
    g_autofree char *changed = sc_export_changed_original_text(level, stats);
    if (changed != NULL)
        g_printerr(_("Warning: %s\n"), changed);
    if (stats->remarks > 0)
        g_printerr(_("Warning: the copy is not exactly what the level shows; “sconce check” says "
                     "where\n"));
    g_printerr(_("Exported a copy of the original, changes: %zu\n"), stats->changes);
}

static void report(const ScLevel *level, const ScExporter *exporter, ScExportOptions options,
                   const ScExportStats *stats)
{
    if (exporter->patch != NULL) {
        report_patch(level, stats);
        return;
    }
    g_autofree char *left_out = sc_export_left_out_text(stats);
    if (left_out != NULL)
        g_printerr(_("Warning: left out: %s\n"), left_out);
    if (exporter->writes_brushes) {
        g_printerr(_("Exported brushes: %zu\n"), stats->brushes);
        return;
    }
    g_printerr(
        _("Exported triangles: %zu, draw calls: %zu, vertices: %zu, clipped: %zu (%.1f %%)\n"),
        stats->triangles, stats->draw_calls, stats->vertices, stats->clipped,
        100.0 * (double)stats->clipped / (double)MAX(stats->vertices, 1));
    const ScInView calls = stats->draw_calls_in_view;
    if (options.atlas)
        g_printerr(_("Draw calls for a camera: median %u, 95th percentile %u, worst %u\n"),
                   calls.median, calls.p95, calls.max);
}

/* As they were typed. */
typedef struct {
    char *output, *scenario_name, *reduce, *shape, *platform;
    gboolean merge, atlas, lights;
} Arguments;

static void clear_arguments(Arguments *given)
{
    g_free(given->output);
    g_free(given->scenario_name);
    g_free(given->reduce);
    g_free(given->shape);
    g_free(given->platform);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, clear_arguments)

/* `text` may be NULL, which is 0. */
static bool parse_tolerance(const char *text, double max, float *value)
{
    double number = 0;
    const bool valid =
        text == NULL || (sc_command_numbers(text, ',', 1, &number) && number >= 0 && number <= max);
    *value = valid ? (float)number : 0;
    return valid;
}

static ScExit read_options(const ScCommand *command, const Arguments *given,
                           const ScExporter *exporter, ScExportOptions *options)
{
    *options = (ScExportOptions){.merge = given->merge,
                                 .atlas = given->atlas,
                                 .punctual_lights = given->lights,
                                 .reduce = given->reduce != NULL,
                                 .target = exporter->target};
    if (given->lights && !exporter->can_add_lights)
        return sc_command_misused(command, _("--lights needs a .glb or .gltf file"));
    if (given->atlas && !sc_exporter_can_pack(exporter))
        return sc_command_misused(command, _("--atlas is not for this format or platform"));
    if (!parse_tolerance(given->reduce, SC_MAX_LIGHT_ERROR, &options->light_error))
        return sc_command_misused(command, _("--reduce takes a number from 0 to %d"),
                                  SC_MAX_LIGHT_ERROR);
    if (!parse_tolerance(given->shape, SC_MAX_SHAPE_ERROR, &options->shape_error))
        return sc_command_misused(command, _("--shape-error takes a number from 0 to %d"),
                                  SC_MAX_SHAPE_ERROR);
    if (given->shape != NULL && !options->reduce)
        return sc_command_misused(command, _("--shape-error needs --reduce"));
    if (options->reduce && exporter->writes_brushes)
        return sc_command_misused(command, _("a map has no triangles for --reduce"));
    if ((options->reduce || options->merge) && exporter->patch != NULL)
        return sc_command_misused(
            command, _("a changed copy keeps its triangles, and takes no --merge or --reduce"));
    return SC_EXIT_OK;
}

static ScExit export_level(const char *path, const Arguments *given, const ScExporter *exporter,
                           ScExportOptions options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScLevel) level = sc_level_open(path, &error);
    if (level == NULL ||
        !sc_command_find_scenario(level, path, given->scenario_name, &options.scenario, &error))
        return sc_command_failed(error);
    warn_about_errors(level);
    ScExportStats stats;
    ScProgressMeter *meter = sc_progress_meter_new(_("Exporting"));
    const bool written =
        sc_export(level, given->output, options, sc_progress_meter_progress(meter), &stats, &error);
    sc_progress_meter_free(meter);
    if (!written)
        return sc_command_failed(error);
    report(level, exporter, options, &stats);
    return SC_EXIT_OK;
}

ScExit sc_command_export(const ScCommand *command, int argc, char **argv)
{
    g_auto(Arguments) given = {0};
    g_autofree char *suffixes = sc_export_suffixes_text(SC_TARGET_ANY);
    g_autofree char *output_help = g_strdup_printf(_("The file to write: %s"), suffixes);
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output, output_help, N_("OUT.glb")},
        {"platform", 0, 0, G_OPTION_ARG_STRING, &given.platform,
         N_("Write what this console or engine takes: ps1, n64, raylib or godot"), N_("NAME")},
        {"merge", 0, 0, G_OPTION_ARG_NONE, &given.merge,
         N_("Merge tiles and brushes by region and material, for few draw calls")},
        {"atlas", 0, 0, G_OPTION_ARG_NONE, &given.atlas,
         N_("Merge, and pack the textures into atlases, for fewer still")},
        {"reduce", 0, 0, G_OPTION_ARG_STRING, &given.reduce,
         N_("Remove the vertices that light can do without, within this error"), N_("BYTES")},
        {"shape-error", 0, 0, G_OPTION_ARG_STRING, &given.shape,
         N_("With --reduce, let curved surfaces move this far"), N_("CELLS")},
        {"lights", 0, 0, G_OPTION_ARG_NONE, &given.lights,
         N_("Add the lights as punctual lights of glTF")},
        {"scenario", 0, 0, G_OPTION_ARG_STRING, &given.scenario_name,
         N_("The scenario that it shows; glTF carries the others too"), N_("NAME")},
        {0},
    };
    g_autofree char *path = sc_command_parse(command, entries, argc, argv);
    if (path == NULL)
        return SC_EXIT_USAGE;
    if (given.output == NULL)
        return sc_command_misused(command, _("name the file to write with -o"));
    ScExportTarget target = SC_TARGET_ANY;
    if (given.platform != NULL && !sc_export_target_parse(given.platform, &target))
        return sc_command_misused(
            command, _("--platform takes ps1, n64, raylib or godot, not “%s”"), given.platform);
    const ScExporter *exporter = sc_exporter_for(given.output, target);
    if (names_other_format(given.output, exporter)) {
        g_autofree char *own = sc_export_suffixes_text(target);
        return sc_command_misused(command, _("the name of an export ends in %s"), own);
    }
    if (sc_path_is_same_file(path, given.output))
        return sc_command_misused(command, _("-o names the level itself"));
    ScExportOptions options;
    const ScExit status = read_options(command, &given, exporter, &options);
    return status != SC_EXIT_OK ? status : export_level(path, &given, exporter, options);
}
