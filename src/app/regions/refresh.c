/* Brings generated regions and masks up to date, as a job of the window. */
#include "app/regions/widgets.h"
#include "app/workspace/job.h"
#include "editor/visibility/matrix.h"

#include <glib/gi18n.h>

typedef struct {
    ScJob job;
    ScLevel *level;
    ScRegions *result;
} RefreshJob;

static bool work(ScJob *job, GError **error)
{
    RefreshJob *refresh = (RefreshJob *)job;
    refresh->result = sc_visibility_refresh(refresh->level, job->progress, error);
    return refresh->result != NULL;
}

static void finish(ScJob *job)
{
    const RefreshJob *refresh = (RefreshJob *)job;
    ScWorkspace *workspace = job->workspace;
    const ScLevel *level = sc_workspace_level(workspace);
    /* The result would undo what was painted meanwhile, or lie askew on a grown grid. */
    if (sc_level_regions(level) != sc_level_regions(refresh->level) ||
        sc_level_grid(level) != sc_level_grid(refresh->level)) {
        sc_workspace_notify(workspace, _("The regions or the grid changed during the refresh, so "
                                         "it was not applied"));
        return;
    }
    ScEdit *edit = sc_workspace_edit(workspace, _("Refresh Visibility"));
    sc_edit_set_regions(edit, refresh->result);
    if (sc_workspace_apply(workspace, edit))
        sc_workspace_notify(workspace, _("Visibility refreshed"));
}

static void clear(ScJob *job)
{
    RefreshJob *refresh = (RefreshJob *)job;
    g_clear_pointer(&refresh->result, sc_regions_unref);
    sc_level_free(refresh->level);
}

static const ScJobType refresh_type = {
    sizeof(RefreshJob), SC_JOB_FOR_LEVEL, .work = work,
    .finish = finish,   .clear = clear,   .failure = N_("Visibility Could Not Be Refreshed"),
};

void sc_refresh_regions(ScWorkspace *workspace)
{
    if (sc_jobs_find(workspace, &refresh_type) != NULL)
        return;
    RefreshJob *refresh = (RefreshJob *)sc_job_new(&refresh_type, workspace);
    refresh->level = sc_level_copy(sc_workspace_level(workspace));
    sc_job_start(&refresh->job, g_strdup(_("Refreshing visibility")));
}
