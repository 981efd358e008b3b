#include "app/files/exporting.h"

#include "app/files/chooser.h"
#include "app/job.h"
#include "editor/exchange/export.h"
#include "editor/problems/problems.h"

#include <glib/gi18n.h>

#define MOST_LISTED_ERRORS 5

typedef struct {
    ScJob job;
    ScLevel *level;
    bool unsettled; /* its light is still being worked out */
    char *path;
    ScExportStats stats;
} ExportJob;

static bool work(ScJob *job, GError **error)
{
    ExportJob *export = (ExportJob *)job;
    if (export->unsettled && !sc_bake_in_place(export->level, NULL, job->progress, NULL, error))
        return false;
    return sc_export_glb(export->level, export->path, job->progress, &export->stats, error);
}

static void finish(ScJob *job)
{
    const ExportJob *export = (ExportJob *)job;
    g_autofree char *name = g_filename_display_basename(export->path);
    const double clipped = 100.0 * export->stats.clipped / MAX(export->stats.vertices, 1);
    sc_workspace_notify(job->workspace,
                        _("Exported “%s”: %'zu triangles, %.1f %% of vertices clipped"), name,
                        export->stats.triangles, clipped);
}

static void clear(ScJob *job)
{
    ExportJob *export = (ExportJob *)job;
    sc_level_free(export->level);
    g_free(export->path);
}

static const ScJobType export_type = {
    sizeof(ExportJob), SC_JOB_FOR_DISK, .work = work,
    .finish = finish,  .clear = clear,  .failure = N_("The Level Could Not Be Exported"),
};

static void on_chosen(ScWorkspace *workspace, const char *const *paths)
{
    ExportJob *export = (ExportJob *)sc_job_new(&export_type, workspace);
    export->level = sc_level_copy(sc_workspace_level(workspace));
    export->unsettled = sc_live_is_unsettled(workspace->live);
    export->path = g_strdup(paths[0]);
    sc_job_start(&export->job, g_strdup(_("Exporting")));
}

static void choose(ScWorkspace *workspace)
{
    sc_choose_file(workspace, &(ScChoiceOfFile){_("Export Level"), SC_FILES_GLB,
                                                .save_suffix = ".glb", .chosen = on_chosen});
}

static void on_answered(ScWorkspace *workspace, const char *response)
{
    if (workspace->window == NULL)
        return;
    if (g_str_equal(response, "export"))
        choose(workspace);
    else if (g_str_equal(response, "show"))
        gtk_widget_activate_action(GTK_WIDGET(workspace->window), "win.raise-panel", "s",
                                   "problems");
}

static void warn(ScWorkspace *workspace, const GPtrArray *errors)
{
    const guint listed = MIN(errors->len, MOST_LISTED_ERRORS);
    g_autoptr(GString) body = g_string_new(NULL);
    for (guint i = 0; i < listed; i++)
        g_string_append_printf(body, "%s\n", ((const ScProblem *)errors->pdata[i])->message);
    const guint more = errors->len - listed;
    if (more > 0)
        g_string_append_printf(body, ngettext("%'u more", "%'u more", more), more);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(workspace->window, _("Export with Errors?"), g_strchomp(body->str)));
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "export", _("_Export Anyway"),
                                     "show", _("_Show Problems"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "show", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "show");
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_answered), workspace,
                            G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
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
