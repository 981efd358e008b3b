#include "app/lighting/relighting.h"

#include "app/files/saving.h"
#include "app/workspace/job.h"
#include "editor/edits/relight.h"

#include <glib/gi18n.h>

typedef struct {
    ScJob job;
    ScLevel *level;
    GArray *keys; /* ScKey */
    ScBakeResult *result;
} RelightJob;

static bool work(ScJob *job, GError **error)
{
    RelightJob *relight = (RelightJob *)job;
    const ScBakeOptions options = {.keys = (const ScKey *)relight->keys->data,
                                   .key_count = relight->keys->len};
    relight->result = sc_bake(relight->level, &options, job->progress, error);
    return relight->result != NULL;
}

/* An amendment does not count as a change, so after a save it would never reach the file. */
static bool can_amend(const ScWorkspace *workspace)
{
    return sc_document_is_modified(sc_workspace_document(workspace)) && !sc_is_saving(workspace) &&
           sc_document_can_undo(sc_workspace_document(workspace));
}

static void finish(ScJob *job)
{
    const RelightJob *relight = (RelightJob *)job;
    ScEdit *edit = sc_workspace_edit(job->workspace, _("Relight"));
    sc_edit_take_relight(edit, relight->level, relight->result);
    if (can_amend(job->workspace))
        sc_document_amend(sc_workspace_document(job->workspace), edit);
    else
        sc_workspace_apply(job->workspace, edit);
}

static void clear(ScJob *job)
{
    RelightJob *relight = (RelightJob *)job;
    g_clear_pointer(&relight->result, sc_bake_result_free);
    g_array_unref(relight->keys);
    sc_level_free(relight->level);
}

static const ScJobType relight_type = {
    sizeof(RelightJob), SC_JOB_FOR_LEVEL, .work = work,
    .finish = finish,   .clear = clear,   .failure = N_("The Level Could Not Be Relit"),
};

/* One at a time: a new one takes over the work of the last. */
static void on_wanted(ScWorkspace *workspace, const GArray *keys)
{
    g_autoptr(ScSelection) all = sc_selection_new();
    const RelightJob *running = (RelightJob *)sc_jobs_find(workspace, &relight_type);
    if (running != NULL) {
        sc_selection_change(all, SC_SELECT_ADD, (ScKey *)running->keys->data, running->keys->len);
        sc_progress_cancel(running->job.progress);
    }
    sc_selection_change(all, SC_SELECT_ADD, (ScKey *)keys->data, keys->len);
    RelightJob *relight = (RelightJob *)sc_job_new(&relight_type, workspace);
    relight->level = sc_level_to_relight(sc_workspace_level(workspace));
    relight->keys = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(ScKey)),
                                        sc_selection_keys(all), sc_selection_count(all));
    sc_job_start(&relight->job, g_strdup(_("Relighting")));
}

/* The step that it would have joined is no longer the last. */
static void on_level_changed(ScWorkspace *workspace, const ScChange *change)
{
    const ScJob *running = sc_jobs_find(workspace, &relight_type);
    if (running != NULL && change->cause == SC_CAUSE_HISTORY)
        sc_progress_cancel(running->progress);
}

void sc_relighting_init(ScWorkspace *workspace)
{
    g_signal_connect_object(sc_workspace_document(workspace), "relight-wanted",
                            G_CALLBACK(on_wanted), workspace, G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), workspace, G_CONNECT_SWAPPED);
}
