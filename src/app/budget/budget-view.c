#include "app/budget/budget-view.h"

#include "app/problems/checker.h"
#include "app/workspace/job.h"

#include <glib/gi18n.h>

/* It takes every core for a moment, which should not be between two strokes. */
#define WATCHED_PAUSE_MS 400
#define UNWATCHED_PAUSE_MS 2500

typedef struct {
    ScWorkspace *workspace;
    ScBudget *budget;
    ScLevel *culled; /* the budget's level as last asked for; may be NULL */
    ScRegionSet drawn;
    ScBudgetState state;
    char *failure;
    ScTextureFitter *fitter; /* NULL while a job has it */
    bool watched;
    bool is_drawn; /* the viewport has asked for its level since the last edit */
    bool hides_things;
    guint timer;
    ScProgress *awaited; /* of the job for the level as it is; may be NULL */
} BudgetView;

typedef struct {
    ScJob job;
    ScLevel *level;
    ScBudgetRequest request;
    ScBudget *budget;
} BudgetJob;

static void free_view(gpointer data)
{
    BudgetView *view = data;
    g_clear_handle_id(&view->timer, g_source_remove);
    g_clear_pointer(&view->culled, sc_level_free);
    g_clear_pointer(&view->budget, sc_budget_free);
    g_clear_pointer(&view->fitter, sc_texture_fitter_free);
    g_free(view->failure);
    g_free(view);
}

static BudgetView *view_of(const ScWorkspace *workspace)
{
    return sc_workspace_state(workspace, "budget-view", sizeof(BudgetView), free_view);
}

static ScPlatform platform_of(const ScWorkspace *workspace)
{
    return sc_level_profile(sc_workspace_level(workspace))->platform;
}

/* Takes over the budget, which may be NULL. */
static void publish(BudgetView *view, ScBudget *budget)
{
    if (budget == view->budget)
        return;
    g_clear_pointer(&view->culled, sc_level_free);
    g_clear_pointer(&view->budget, sc_budget_free);
    view->budget = budget;
    sc_checker_take_excesses(view->workspace,
                             budget != NULL ? sc_problems_find_in_budget(budget) : NULL);
}

static bool work(ScJob *job, GError **error)
{
    BudgetJob *own = (BudgetJob *)job;
    g_autoptr(ScLevel) level = g_steal_pointer(&own->level);
    own->budget = sc_budget_new(level, own->request, job->progress, error);
    return own->budget != NULL;
}

static bool hides_things(const ScLevel *level)
{
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        if (sc_placed_cast(walk.record)->hidden)
            return true;
    }
    return false;
}

static void finish(ScJob *job)
{
    BudgetView *view = view_of(job->workspace);
    view->state = SC_BUDGET_CURRENT;
    view->hides_things = hides_things(sc_workspace_level(job->workspace));
    publish(view, g_steal_pointer(&((BudgetJob *)job)->budget));
}

static void fail(ScJob *job, const GError *error)
{
    BudgetView *view = view_of(job->workspace);
    view->failure = g_strdup(error->message);
    publish(view, NULL);
}

/* Also follows a job that was cancelled. */
static void clear(ScJob *job)
{
    BudgetJob *own = (BudgetJob *)job;
    BudgetView *view = view_of(job->workspace);
    g_clear_pointer(&own->budget, sc_budget_free);
    g_clear_pointer(&view->fitter, sc_texture_fitter_free);
    view->fitter = own->request.fitter;
    if (view->awaited != job->progress)
        return;
    view->awaited = NULL;
    view->state = view->state == SC_BUDGET_PENDING ? SC_BUDGET_STOPPED : view->state;
    if (sc_workspace_window(job->workspace) != NULL)
        g_signal_emit_by_name(job->workspace, "console-changed");
}

/* Not a job for the level, whose end would commit the open transaction. */
static const ScJobType budget_type = {
    sizeof(BudgetJob), SC_JOB_FOR_WINDOW, .work = work,
    .finish = finish,  .fail = fail,      .clear = clear,
};

static gboolean start(gpointer data)
{
    BudgetView *view = data;
    view->timer = 0;
    if (sc_workspace_window(view->workspace) == NULL)
        return G_SOURCE_REMOVE;
    BudgetJob *own = (BudgetJob *)sc_job_new(&budget_type, view->workspace);
    own->level = sc_level_copy(sc_workspace_level(view->workspace));
    own->request = (ScBudgetRequest){platform_of(view->workspace),
                                     .fitter = view->fitter != NULL ? g_steal_pointer(&view->fitter)
                                                                    : sc_texture_fitter_new()};
    view->awaited = own->job.progress;
    sc_job_start(&own->job, view->watched ? g_strdup(_("Working out the budget")) : NULL);
    return G_SOURCE_REMOVE;
}

static void schedule(BudgetView *view, guint pause)
{
    const ScPlatform platform = platform_of(view->workspace);
    sc_progress_cancel(g_steal_pointer(&view->awaited));
    g_clear_handle_id(&view->timer, g_source_remove);
    g_clear_pointer(&view->failure, g_free);
    if (view->budget != NULL && view->budget->platform != platform)
        publish(view, NULL);
    const ScBudgetState before = view->state;
    view->state = platform != SC_PLATFORM_NONE ? SC_BUDGET_PENDING : SC_BUDGET_CURRENT;
    if (platform != SC_PLATFORM_NONE)
        view->timer = g_timeout_add(pause, start, view);
    if (view->state != before)
        g_signal_emit_by_name(view->workspace, "console-changed");
}

static void on_level_changed(ScWorkspace *workspace, const ScChange *change)
{
    BudgetView *view = view_of(workspace);
    view->is_drawn = false;
    if (change->key_count == 0)
        publish(view, NULL);
    schedule(view, view->watched ? WATCHED_PAUSE_MS : UNWATCHED_PAUSE_MS);
}

void sc_budget_view_init(ScWorkspace *workspace)
{
    view_of(workspace)->workspace = workspace;
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), workspace, G_CONNECT_SWAPPED);
    schedule(view_of(workspace), UNWATCHED_PAUSE_MS);
}

const ScBudget *sc_budget_view_latest(const ScWorkspace *workspace)
{
    return view_of(workspace)->budget;
}

const ScLevel *sc_budget_view_level(const ScWorkspace *workspace, ScRegionSet drawn, bool editing)
{
    BudgetView *view = view_of(workspace);
    if (view->state == SC_BUDGET_PENDING && !view->is_drawn && view->timer != 0) {
        g_source_remove(view->timer);
        view->timer = g_timeout_add(WATCHED_PAUSE_MS, start, view);
    }
    view->is_drawn = true;
    if (view->state != SC_BUDGET_CURRENT || view->budget == NULL || (editing && view->hides_things))
        return NULL;
    if (view->culled == NULL || view->drawn != drawn) {
        g_clear_pointer(&view->culled, sc_level_free);
        view->culled = sc_export_geometry_cull(view->budget->geometry, drawn);
        view->drawn = drawn;
    }
    return view->culled;
}

ScBudgetState sc_budget_view_state(const ScWorkspace *workspace)
{
    return view_of(workspace)->state;
}

const char *sc_budget_view_failure(const ScWorkspace *workspace)
{
    return view_of(workspace)->failure;
}

void sc_budget_view_update(ScWorkspace *workspace)
{
    schedule(view_of(workspace), 0);
}

void sc_budget_view_set_watched(ScWorkspace *workspace, bool watched)
{
    BudgetView *view = view_of(workspace);
    view->watched = watched;
    if (watched && view->timer != 0)
        schedule(view, 0);
}
