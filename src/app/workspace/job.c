#include "app/workspace/job.h"

#include <glib/gi18n.h>

/* A result waits this long between looks at whether a drag has ended. */
#define DRAG_POLL_MS 50
#define JOBS_KEY "jobs"

GPtrArray *sc_jobs(const ScWorkspace *workspace)
{
    return g_object_get_data(G_OBJECT(workspace), JOBS_KEY);
}

ScJob *sc_job_new(const ScJobType *type, ScWorkspace *workspace)
{
    ScJob *job = g_malloc0(type->size);
    job->type = type;
    job->workspace = g_object_ref(workspace);
    job->progress = sc_progress_new();
    return job;
}

static void free_job(ScJob *job)
{
    job->type->clear(job);
    sc_progress_unref(job->progress);
    g_object_unref(job->workspace);
    g_free(job->label);
    g_free(job);
}

static void run(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    ScJob *job = data;
    GError *error = NULL;
    if (job->type->work(job, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void report(ScJob *job, const GError *error)
{
    const bool watched = sc_workspace_window(job->workspace) != NULL;
    if (sc_progress_cancelled(job->progress, NULL))
        return;
    if (error == NULL && watched)
        job->type->finish(job);
    else if (error != NULL && watched && job->type->fail != NULL)
        job->type->fail(job, error);
    else if (error != NULL)
        sc_workspace_alert(job->workspace, _(job->type->failure), error->message);
}

/* An edit in the middle of a drag would join the drag's undo step, and be rewound with it. */
static bool must_wait(const ScJob *job)
{
    return job->type->purpose == SC_JOB_FOR_LEVEL && !sc_progress_cancelled(job->progress, NULL) &&
           (sc_toolbox_is_dragging(sc_workspace_toolbox(job->workspace)) ||
            sc_document_is_applying(sc_workspace_document(job->workspace)));
}

static gboolean conclude(gpointer data)
{
    GTask *task = data;
    ScJob *job = g_task_get_task_data(task);
    if (must_wait(job))
        return G_SOURCE_CONTINUE;
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(task, &error);
    g_ptr_array_remove(sc_jobs(job->workspace), job);
    g_signal_emit_by_name(job->workspace, "jobs-changed");
    if (job->type->purpose == SC_JOB_FOR_LEVEL && !sc_progress_cancelled(job->progress, NULL)) {
        ScDocument *document = sc_workspace_document(job->workspace);
        sc_document_commit(document, sc_document_transaction(document));
    }
    report(job, error);
    free_job(job);
    g_application_release(g_application_get_default());
    return G_SOURCE_REMOVE;
}

static void on_done(GObject *source, GAsyncResult *task, gpointer data)
{
    if (conclude(task) == G_SOURCE_CONTINUE)
        g_timeout_add_full(G_PRIORITY_DEFAULT, DRAG_POLL_MS, conclude, g_object_ref(task),
                           g_object_unref);
}

void sc_job_start(ScJob *job, char *label)
{
    job->label = label;
    g_ptr_array_add(sc_jobs(job->workspace), job);
    g_signal_emit_by_name(job->workspace, "jobs-changed");
    g_application_hold(g_application_get_default());
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_done, NULL);
    g_task_set_task_data(task, job, NULL);
    g_task_run_in_thread(task, run);
}

ScJob *sc_jobs_find(const ScWorkspace *workspace, const ScJobType *type)
{
    for (guint i = 0; i < sc_jobs(workspace)->len; i++) {
        ScJob *job = sc_jobs(workspace)->pdata[i];
        if (job->type == type && !sc_progress_cancelled(job->progress, NULL))
            return job;
    }
    return NULL;
}

void sc_jobs_cancel(const ScWorkspace *workspace, const ScJobType *type)
{
    const ScJob *running = sc_jobs_find(workspace, type);
    if (running != NULL)
        sc_progress_cancel(running->progress);
}

static void cancel_all(ScWorkspace *workspace, ScJobPurpose purpose)
{
    for (guint i = 0; i < sc_jobs(workspace)->len; i++) {
        const ScJob *job = sc_jobs(workspace)->pdata[i];
        if (job->type->purpose == purpose)
            sc_progress_cancel(job->progress);
    }
}

static void on_level_changed(ScWorkspace *workspace, const ScChange *change)
{
    if (change->key_count == 0)
        cancel_all(workspace, SC_JOB_FOR_LEVEL);
}

static void on_closed(ScWorkspace *workspace)
{
    cancel_all(workspace, SC_JOB_FOR_LEVEL);
    cancel_all(workspace, SC_JOB_FOR_WINDOW);
}

void sc_jobs_init(ScWorkspace *workspace)
{
    g_object_set_data_full(G_OBJECT(workspace), JOBS_KEY, g_ptr_array_new(),
                           (GDestroyNotify)g_ptr_array_unref);
    g_signal_connect(workspace, "closed", G_CALLBACK(on_closed), NULL);
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), workspace, G_CONNECT_SWAPPED);
}
