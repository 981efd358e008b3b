#include "app/problems/checker.h"

#include "app/workspace/job.h"

/* Longer than the gap between the steps of a drag. */
#define PAUSE_MS 150

struct ScChecker {
    ScWorkspace *workspace;
    GPtrArray *problems;
    guint timer;
    bool running;
    bool overtaken; /* the level has changed since the last check began */
};

typedef struct {
    ScJob job;
    ScLevel *level;
    GPtrArray *problems;
} CheckJob;

static void schedule(ScChecker *checker);

static void publish(ScChecker *checker, GPtrArray *problems)
{
    g_autoptr(GPtrArray) previous = checker->problems;
    checker->problems = problems;
    g_signal_emit_by_name(checker->workspace, "problems-changed");
}

static bool work(ScJob *job, GError **error)
{
    CheckJob *check = (CheckJob *)job;
    g_autoptr(ScLevel) level = g_steal_pointer(&check->level);
    check->problems = sc_problems_find(level, SC_SEVERITY_INFO);
    return true;
}

static void finish(ScJob *job)
{
    publish(job->workspace->checker, g_steal_pointer(&((CheckJob *)job)->problems));
}

/* Also follows a check that was cancelled. */
static void clear(ScJob *job)
{
    ScChecker *checker = job->workspace->checker;
    g_clear_pointer(&((CheckJob *)job)->problems, g_ptr_array_unref);
    checker->running = false;
    if (checker->overtaken)
        schedule(checker);
}

/* Not a job for the level, whose end would commit the open transaction. */
static const ScJobType check_type = {
    sizeof(CheckJob), SC_JOB_FOR_WINDOW, .work = work, .finish = finish, .clear = clear,
};

static gboolean start_check(gpointer data)
{
    ScChecker *checker = data;
    checker->timer = 0;
    if (checker->running || checker->workspace->window == NULL)
        return G_SOURCE_REMOVE;
    checker->running = true;
    checker->overtaken = false;
    CheckJob *check = (CheckJob *)sc_job_new(&check_type, checker->workspace);
    check->level = sc_level_copy(sc_workspace_level(checker->workspace));
    sc_job_start(&check->job, NULL);
    return G_SOURCE_REMOVE;
}

static void schedule(ScChecker *checker)
{
    checker->overtaken = true;
    g_clear_handle_id(&checker->timer, g_source_remove);
    checker->timer = g_timeout_add(PAUSE_MS, start_check, checker);
}

static void on_level_changed(ScWorkspace *workspace, const ScChange *change)
{
    schedule(workspace->checker);
    if (change->key_count > 0)
        return;
    /* Ids mean other things in another level. */
    const ScJob *running = sc_jobs_find(workspace, &check_type);
    if (running != NULL)
        sc_progress_cancel(running->progress);
    publish(workspace->checker, NULL);
}

ScChecker *sc_checker_new(ScWorkspace *workspace)
{
    ScChecker *checker = g_new0(ScChecker, 1);
    checker->workspace = workspace;
    g_signal_connect_object(workspace->document, "changed", G_CALLBACK(on_level_changed), workspace,
                            G_CONNECT_SWAPPED);
    schedule(checker);
    return checker;
}

void sc_checker_free(ScChecker *checker)
{
    g_clear_handle_id(&checker->timer, g_source_remove);
    g_clear_pointer(&checker->problems, g_ptr_array_unref);
    g_free(checker);
}

const GPtrArray *sc_checker_problems(const ScChecker *checker)
{
    return checker->problems;
}

bool sc_checker_is_current(const ScChecker *checker)
{
    return !checker->overtaken && !checker->running;
}
