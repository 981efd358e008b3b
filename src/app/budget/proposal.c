#include "app/budget/proposal.h"

#include "app/workspace/job.h"

#include <glib/gi18n.h>

typedef struct {
    ScBudgetFit *fit;
    bool shows_before;
} Proposal;

typedef struct {
    ScJob job;
    ScLevel *level;
    ScLightBaseline *unsettled; /* NULL unless its light is still being worked out */
    ScBudgetFit *fit;
} FitJob;

static void free_proposal(gpointer data)
{
    Proposal *proposal = data;
    g_clear_pointer(&proposal->fit, sc_budget_fit_free);
    g_free(proposal);
}

static Proposal *proposal_of(const ScWorkspace *workspace)
{
    return sc_workspace_state(workspace, "budget-proposal", sizeof(Proposal), free_proposal);
}

static bool work(ScJob *job, GError **error)
{
    FitJob *own = (FitJob *)job;
    const ScBudgetRequest request = {sc_level_profile(own->level)->platform};
    g_autoptr(ScProgress) settling = sc_progress_new_part(job->progress, 0, 0);
    if (sc_settle_light(own->level, own->unsettled, settling, error))
        own->fit = sc_budget_fit_new(own->level, request, job->progress, error);
    return own->fit != NULL;
}

static void finish(ScJob *job)
{
    FitJob *own = (FitJob *)job;
    if (sc_budget_fits(own->fit->before)) {
        sc_workspace_notify(job->workspace, _("The level fits already"));
        return;
    }
    *proposal_of(job->workspace) = (Proposal){g_steal_pointer(&own->fit)};
    g_signal_emit_by_name(job->workspace, "console-changed");
}

static void clear(ScJob *job)
{
    FitJob *own = (FitJob *)job;
    sc_level_free(own->level);
    g_clear_pointer(&own->unsettled, sc_light_baseline_unref);
    g_clear_pointer(&own->fit, sc_budget_fit_free);
}

static const ScJobType fit_type = {
    sizeof(FitJob),   SC_JOB_FOR_WINDOW, .work = work,
    .finish = finish, .clear = clear,    .failure = N_("The Level Could Not Be Fitted"),
};

void sc_proposal_start(ScWorkspace *workspace)
{
    gtk_widget_activate_action(GTK_WIDGET(sc_workspace_window(workspace)), "win.raise-panel", "s",
                               "budget");
    if (sc_level_profile(sc_workspace_level(workspace))->platform == SC_PLATFORM_NONE ||
        sc_proposal(workspace) != NULL || sc_proposal_is_sought(workspace))
        return;
    FitJob *own = (FitJob *)sc_job_new(&fit_type, workspace);
    own->level = sc_level_copy(sc_workspace_level(workspace));
    own->unsettled = sc_live_unsettled_baseline(sc_workspace_live(workspace));
    sc_job_start(&own->job, g_strdup(_("Fitting to the budget")));
}

bool sc_proposal_is_sought(const ScWorkspace *workspace)
{
    return sc_jobs_find(workspace, &fit_type) != NULL;
}

const ScBudgetFit *sc_proposal(const ScWorkspace *workspace)
{
    return proposal_of(workspace)->fit;
}

const ScBudget *sc_proposal_shown(const ScWorkspace *workspace)
{
    const Proposal *proposal = proposal_of(workspace);
    if (proposal->fit == NULL)
        return NULL;
    return proposal->shows_before ? proposal->fit->before : proposal->fit->after;
}

void sc_proposal_show_before(ScWorkspace *workspace, bool before)
{
    proposal_of(workspace)->shows_before = before;
    g_signal_emit_by_name(workspace, "console-changed");
}

void sc_proposal_apply(ScWorkspace *workspace)
{
    if (sc_proposal(workspace) == NULL)
        return;
    ScEdit *edit = sc_workspace_edit(workspace, _("Fit to Budget"));
    sc_edit_fit_to_budget(edit, sc_proposal(workspace));
    sc_workspace_apply(workspace, edit);
    sc_proposal_discard(workspace);
}

void sc_proposal_discard(ScWorkspace *workspace)
{
    sc_jobs_cancel(workspace, &fit_type);
    if (sc_proposal(workspace) == NULL)
        return;
    g_clear_pointer(&proposal_of(workspace)->fit, sc_budget_fit_free);
    g_signal_emit_by_name(workspace, "console-changed");
}

static void on_level_changed(ScWorkspace *workspace, const ScChange *change)
{
    /* The job has waited for the light that was still to come. */
    if (change->cause != SC_CAUSE_LIGHT)
        sc_proposal_discard(workspace);
}

void sc_proposal_init(ScWorkspace *workspace)
{
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), workspace, G_CONNECT_SWAPPED);
}
