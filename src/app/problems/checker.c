#include "app/problems/checker.h"

#include "app/workspace/job.h"

/* Longer than the gap between the steps of a drag. */
#define PAUSE_MS 150

typedef struct {
    ScWorkspace *workspace;
    GPtrArray *found, *excesses; /* by the rules and by the budget; either may be NULL */
    GPtrArray *problems;         /* points into those two */
    guint timer;
    bool running;
    bool overtaken; /* the level has changed since the last check began */
} ScChecker;

typedef struct {
    ScJob job;
    ScLevel *level;
    GPtrArray *problems;
} CheckJob;

static void free_checker(gpointer data)
{
    ScChecker *checker = data;
    g_clear_handle_id(&checker->timer, g_source_remove);
    g_clear_pointer(&checker->problems, g_ptr_array_unref);
    g_clear_pointer(&checker->found, g_ptr_array_unref);
    g_clear_pointer(&checker->excesses, g_ptr_array_unref);
    g_free(checker);
}

static ScChecker *checker_of(const ScWorkspace *workspace)
{
    return sc_workspace_state(workspace, "checker", sizeof(ScChecker), free_checker);
}

static void schedule(ScChecker *checker);

/* Takes over `problems`, as `found` or as `excesses`. The latter come first among the warnings. */
static void publish(ScChecker *checker, GPtrArray **part, GPtrArray *problems)
{
    g_autoptr(GPtrArray) previous = *part;
    *part = problems;
    g_clear_pointer(&checker->problems, g_ptr_array_unref);
    if (checker->found != NULL) {
        checker->problems = g_ptr_array_new();
        g_ptr_array_extend(checker->problems, checker->found, NULL, NULL);
        const guint errors = sc_problems_count(checker->found, SC_SEVERITY_ERROR);
        for (guint i = 0; checker->excesses != NULL && i < checker->excesses->len; i++)
            g_ptr_array_insert(checker->problems, (int)(errors + i), checker->excesses->pdata[i]);
    }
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
    ScChecker *checker = checker_of(job->workspace);
    publish(checker, &checker->found, g_steal_pointer(&((CheckJob *)job)->problems));
}

/* Also follows a check that was cancelled. */
static void clear(ScJob *job)
{
    ScChecker *checker = checker_of(job->workspace);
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
    if (checker->running || sc_workspace_window(checker->workspace) == NULL)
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
    schedule(checker_of(workspace));
    if (change->key_count > 0)
        return;
    /* Ids mean other things in another level. */
    sc_jobs_cancel(workspace, &check_type);
    publish(checker_of(workspace), &checker_of(workspace)->found, NULL);
}

void sc_checker_init(ScWorkspace *workspace)
{
    ScChecker *checker = checker_of(workspace);
    checker->workspace = workspace;
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), workspace, G_CONNECT_SWAPPED);
    schedule(checker);
}

void sc_checker_take_excesses(ScWorkspace *workspace, GPtrArray *problems)
{
    publish(checker_of(workspace), &checker_of(workspace)->excesses, problems);
}

const GPtrArray *sc_checker_problems(const ScWorkspace *workspace)
{
    return checker_of(workspace)->problems;
}

bool sc_checker_is_current(const ScWorkspace *workspace)
{
    const ScChecker *checker = checker_of(workspace);
    return !checker->overtaken && !checker->running;
}
