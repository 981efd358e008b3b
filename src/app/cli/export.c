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

ScExit sc_command_export(const ScCommand *command, int argc, char **argv)
{
    g_autofree char *output = NULL;
    g_autofree char *scenario_name = NULL;
    g_autofree char *reduce = NULL;
    g_autofree char *shape = NULL;
    g_autofree char *platform = NULL;
    gboolean merge = FALSE;
    gboolean atlas = FALSE;
    gboolean lights = FALSE;
    g_autofree char *suffixes = sc_export_suffixes_text(SC_TARGET_ANY);
    g_autofree char *output_help = g_strdup_printf(_("The file to write: %s"), suffixes);
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, output_help, N_("OUT.glb")},
        {"platform", 0, 0, G_OPTION_ARG_STRING, &platform,
         N_("Write what this console or engine takes: ps1, n64, raylib or godot"), N_("NAME")},
        {"merge", 0, 0, G_OPTION_ARG_NONE, &merge,
         N_("Merge tiles and brushes by region and material, for few draw calls")},
        {"atlas", 0, 0, G_OPTION_ARG_NONE, &atlas,
         N_("Merge, and pack the textures into atlases, for fewer still")},
        {"reduce", 0, 0, G_OPTION_ARG_STRING, &reduce,
         N_("Remove the vertices that light can do without, within this error"), N_("BYTES")},
        {"shape-error", 0, 0, G_OPTION_ARG_STRING, &shape,
         N_("With --reduce, let curved surfaces move this far"), N_("CELLS")},
        {"lights", 0, 0, G_OPTION_ARG_NONE, &lights,
         N_("Add the lights as punctual lights of glTF")},
        {"scenario", 0, 0, G_OPTION_ARG_STRING, &scenario_name,
         N_("The scenario that it shows; glTF carries the others too"), N_("NAME")},
        {0},
    };
    g_autofree char *path = sc_command_parse(command, entries, argc, argv);
    if (path == NULL)
        return SC_EXIT_USAGE;
    if (output == NULL)
        return sc_command_misused(command, _("name the file to write with -o"));
    ScExportTarget target = SC_TARGET_ANY;
    if (platform != NULL && !sc_export_target_parse(platform, &target))
        return sc_command_misused(
            command, _("--platform takes ps1, n64, raylib or godot, not “%s”"), platform);
    const ScExporter *exporter = sc_exporter_for(output, target);
    if (names_other_format(output, exporter)) {
        g_autofree char *own = sc_export_suffixes_text(target);
        return sc_command_misused(command, _("the name of an export ends in %s"), own);
    }
    if (sc_path_is_same_file(path, output))
        return sc_command_misused(command, _("-o names the level itself"));
    if (lights && !exporter->can_add_lights)
        return sc_command_misused(command, _("--lights needs a .glb or .gltf file"));
    if (atlas && !sc_exporter_can_pack(exporter))
        return sc_command_misused(command, _("--atlas is not for this format or platform"));
    double light_error = 0;
    if (reduce != NULL && !(sc_command_numbers(reduce, ',', 1, &light_error) && light_error >= 0 &&
                            light_error <= SC_MAX_LIGHT_ERROR))
        return sc_command_misused(command, _("--reduce takes a number from 0 to %d"),
                                  SC_MAX_LIGHT_ERROR);
    double shape_error = 0;
    if (shape != NULL && !(sc_command_numbers(shape, ',', 1, &shape_error) && shape_error >= 0 &&
                           shape_error <= SC_MAX_SHAPE_ERROR))
        return sc_command_misused(command, _("--shape-error takes a number from 0 to %d"),
                                  SC_MAX_SHAPE_ERROR);
    if (shape != NULL && reduce == NULL)
        return sc_command_misused(command, _("--shape-error needs --reduce"));
    if (reduce != NULL && exporter->writes_brushes)
        return sc_command_misused(command, _("a map has no triangles for --reduce"));
    if ((reduce != NULL || merge) && exporter->patch != NULL)
        return sc_command_misused(
            command, _("a changed copy keeps its triangles, and takes no --merge or --reduce"));

    g_autoptr(GError) error = NULL;
    g_autoptr(ScLevel) level = sc_level_open(path, &error);
    ScId scenario = SC_NO_ID;
    if (level == NULL || !sc_command_find_scenario(level, path, scenario_name, &scenario, &error))
        return sc_command_failed(error);
    warn_about_errors(level);
    ScExportStats stats;
    ScProgressMeter *meter = sc_progress_meter_new(_("Exporting"));
    const ScExportOptions options = {.merge = merge,
                                     .atlas = atlas,
                                     .punctual_lights = lights,
                                     .scenario = scenario,
                                     .reduce = reduce != NULL,
                                     .light_error = (float)light_error,
                                     .shape_error = (float)shape_error,
                                     .target = exporter->target};
    const bool written =
        sc_export(level, output, options, sc_progress_meter_progress(meter), &stats, &error);
    sc_progress_meter_free(meter);
    if (!written)
        return sc_command_failed(error);
    if (exporter->patch != NULL) {
        report_patch(level, &stats);
        return SC_EXIT_OK;
    }
    g_autofree char *left_out = sc_export_left_out_text(&stats);
    if (left_out != NULL)
        g_printerr(_("Warning: left out: %s\n"), left_out);
    if (exporter->writes_brushes) {
        g_printerr(_("Exported brushes: %zu\n"), stats.brushes);
        return SC_EXIT_OK;
    }
    g_printerr(
        _("Exported triangles: %zu, draw calls: %zu, vertices: %zu, clipped: %zu (%.1f %%)\n"),
        stats.triangles, stats.draw_calls, stats.vertices, stats.clipped,
        100.0 * (double)stats.clipped / (double)MAX(stats.vertices, 1));
    const ScInView calls = stats.draw_calls_in_view;
    if (atlas)
        g_printerr(_("Draw calls for a camera: median %u, 95th percentile %u, worst %u\n"),
                   calls.median, calls.p95, calls.max);
    return SC_EXIT_OK;
}
