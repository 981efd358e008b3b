#include "app/files/exporting.h"

#include "app/files/chooser.h"
#include "app/files/export-dialog.h"
#include "app/files/export-memory.h"
#include "app/files/warnings.h"
#include "app/lighting/scenarios.h"
#include "app/widgets/question.h"
#include "app/workspace/job.h"
#include "editor/bake/scenario-bake.h"
#include "editor/exchange/export.h"
#include "editor/exchange/export/patch.h"
#include "editor/problems/problems.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_LISTED_ERRORS 5

typedef struct {
    ScJob job;
    ScLevelToExport source;
    char *path;
    ScExportOptions options;
    ScExportStats stats;
    guint error_count;
} ExportJob;

ScLevelToExport sc_level_to_export(ScWorkspace *workspace)
{
    return (ScLevelToExport){sc_level_copy(sc_workspace_level(workspace)),
                             sc_live_unsettled_baseline(sc_workspace_live(workspace)),
                             sc_scenarios_are_unsettled(workspace)};
}

bool sc_level_to_export_settle(const ScLevelToExport *source, ScProgress *progress, GError **error)
{
    return sc_settle_light(source->level, source->unsettled, progress, error) &&
           (!source->scenarios_unsettled ||
            sc_bake_scenarios_in_place(source->level, SC_SCENARIOS_STALE, 0, progress, NULL,
                                       error));
}

void sc_level_to_export_clear(ScLevelToExport *source)
{
    sc_level_free(source->level);
    g_clear_pointer(&source->unsettled, sc_light_baseline_unref);
}

static bool work(ScJob *job, GError **error)
{
    ExportJob *export = (ExportJob *)job;
    if (!sc_level_to_export_settle(&export->source, job->progress, error))
        return false;
    g_autoptr(GPtrArray) errors = sc_problems_find(export->source.level, SC_SEVERITY_ERROR);
    export->error_count = errors->len;
    return sc_export(export->source.level, export->path, export->options, job->progress,
                     &export->stats, error);
}

static char *summary_of(const ExportJob *export)
{
    g_autofree char *name = g_filename_display_basename(export->path);
    const double clipped = 100.0 * export->stats.clipped / MAX(export->stats.vertices, 1);
    if (sc_exporter_for(export->path, export->options.target)->patch != NULL)
        return g_strdup_printf(
            export->stats.remarks > 0
                ? _("Exported “%s” (changes: %'zu; see Problems for what is not exact)")
                : _("Exported “%s” (changes: %'zu)"),
            name, export->stats.changes);
    if (sc_exporter_for(export->path, export->options.target)->writes_brushes)
        return g_strdup_printf(_("Exported “%s” (brushes: %'zu)"), name, export->stats.brushes);
    if (export->stats.draw_calls_in_view.max > 0)
        return g_strdup_printf(_("Exported “%s” (triangles: %'zu, draw calls for a camera: up to "
                                 "%u, vertices clipped: %.1f %%)"),
                               name, export->stats.triangles, export->stats.draw_calls_in_view.max,
                               clipped);
    return g_strdup_printf(
        _("Exported “%s” (triangles: %'zu, draw calls: %'zu, vertices clipped: %.1f %%)"), name,
        export->stats.triangles, export->stats.draw_calls, clipped);
}

static void finish(ScJob *job)
{
    const ExportJob *export = (ExportJob *)job;
    const guint errors = export->error_count;
    g_autofree char *text = summary_of(export);
    g_autofree char *left_out = sc_export_left_out_text(&export->stats);
    if (left_out != NULL)
        sc_show_warnings(job->workspace, _("Left Out of the Map"), &left_out, 1);
    g_autofree char *changed =
        sc_export_changed_original_text(export->source.level, &export->stats);
    if (changed != NULL)
        sc_show_warnings(job->workspace, _("The Original Has Changed"), &changed, 1);
    if (errors == 0)
        sc_workspace_notify(job->workspace, "%s", text);
    else
        sc_workspace_notify(
            job->workspace,
            ngettext("%s. The level has %'u error", "%s. The level has %'u errors", errors), text,
            errors);
}

static void clear(ScJob *job)
{
    ExportJob *export = (ExportJob *)job;
    sc_level_to_export_clear(&export->source);
    g_free(export->path);
}

static const ScJobType export_type = {
    sizeof(ExportJob), SC_JOB_FOR_DISK, .work = work,
    .finish = finish,  .clear = clear,  .failure = N_("The Level Could Not Be Exported"),
};

/* One at a time, or an older level could be the last to reach the file. */
static void start(ScWorkspace *workspace, const char *path, ScExportOptions options)
{
    if (sc_jobs_find(workspace, &export_type) != NULL) {
        sc_workspace_notify(workspace, _("The last export is still being written"));
        return;
    }
    /* That export will be refused, and Export Again keeps the file that it had. */
    if (!sc_export_would_replace_source(sc_workspace_level(workspace), path))
        sc_export_remember(workspace, path, options);
    ExportJob *export = (ExportJob *)sc_job_new(&export_type, workspace);
    export->source = sc_level_to_export(workspace);
    export->path = g_strdup(path);
    export->options = options;
    sc_job_start(&export->job, g_strdup(_("Exporting")));
}

/* They wait here while the file is asked for. */
static ScExportOptions *options_of(const ScWorkspace *workspace)
{
    return sc_workspace_state(workspace, "export-options", sizeof(ScExportOptions), g_free);
}

static void on_file_chosen(ScWorkspace *workspace, const char *const *paths)
{
    start(workspace, paths[0], *options_of(workspace));
}

static void on_options_chosen(ScWorkspace *workspace, const ScExporter *exporter,
                              ScExportOptions options)
{
    *options_of(workspace) = options;
    ScFileRequest request = {_("Export Level"), SC_FILES_EXPORTS, .save_suffix = exporter->suffix,
                             .chosen = on_file_chosen};
    /* The game looks for the original's name, so that is offered, in the same case. */
    const ScImportRecord *original = sc_level_original(sc_workspace_level(workspace));
    g_autofree char *stem = NULL;
    if (exporter->patch != NULL && original != NULL) {
        stem = sc_path_stem(original->source);
        request.save_name = stem;
        request.save_suffix = g_intern_string(strrchr(original->source, '.'));
    }
    sc_choose_file(workspace, &request);
}

static void choose(ScWorkspace *workspace)
{
    sc_ask_how_to_export(workspace, on_options_chosen);
}

static void on_answered(ScWorkspace *workspace, const char *response)
{
    if (sc_workspace_window(workspace) == NULL)
        return;
    if (g_str_equal(response, "export"))
        choose(workspace);
    else if (g_str_equal(response, "show"))
        gtk_widget_activate_action(GTK_WIDGET(sc_workspace_window(workspace)), "win.raise-panel",
                                   "s", "problems");
}

static void warn(ScWorkspace *workspace, const GPtrArray *errors)
{
    const guint listed = MIN(errors->len, MAX_LISTED_ERRORS);
    g_autoptr(GString) body = g_string_new(NULL);
    for (guint i = 0; i < listed; i++)
        g_string_append_printf(body, "%s\n", ((const ScProblem *)errors->pdata[i])->message);
    const guint more = errors->len - listed;
    if (more > 0)
        g_string_append_printf(body, ngettext("%'u more", "%'u more", more), more);
    const ScAnswer answers[] = {
        {"close", _("_Cancel")},
        {"export", _("_Export Anyway")},
        {"show", _("_Show Problems"), SC_ANSWER_SUGGESTED},
        {0},
    };
    GObject *dialog = sc_ask(sc_workspace_window(workspace), _("Export with Errors?"),
                             g_strchomp(body->str), answers);
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_answered), workspace,
                            G_CONNECT_SWAPPED);
}

void sc_export_with_chooser(ScWorkspace *workspace)
{
    /* Afresh, since the checker's list may be an edit behind. The rules for errors are quick. */
    g_autoptr(GPtrArray) errors =
        sc_problems_find(sc_workspace_level(workspace), SC_SEVERITY_ERROR);
    if (errors->len > 0)
        warn(workspace, errors);
    else
        choose(workspace);
}

void sc_export_again(ScWorkspace *workspace)
{
    ScExportOptions options;
    g_autofree char *path = sc_export_recall(workspace, &options);
    if (path != NULL)
        start(workspace, path, options);
    else
        sc_export_with_chooser(workspace);
}
