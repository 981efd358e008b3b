#include "app/files/exporting.h"

#include "app/files/chooser.h"
#include "app/job.h"
#include "editor/exchange/export.h"

#include <glib/gi18n.h>

typedef struct {
    ScJob job;
    ScLevel *level;
    char *path;
    ScExportStats stats;
} ExportJob;

static bool work(ScJob *job, GError **error)
{
    ExportJob *export = (ExportJob *)job;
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
    export->path = g_strdup(paths[0]);
    sc_job_start(&export->job, g_strdup(_("Exporting")));
}

void sc_export_with_chooser(ScWorkspace *workspace)
{
    sc_choose_file(workspace, &(ScChoiceOfFile){_("Export Level"), SC_FILES_GLB,
                                                .save_suffix = ".glb", .chosen = on_chosen});
}
