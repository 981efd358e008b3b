#include "app/budget/export-costs.h"

#include "app/budget/budget-view.h"
#include "app/budget/meters.h"
#include "app/widgets/template.h"
#include "app/workspace/job.h"

#include <glib/gi18n.h>

struct _ScExportCosts {
    GtkBox parent;
    GtkLabel *verdict;
    ScBudgetMeters *meters;
    ScBudgetRequest request; /* what it shows, or will */
    ScProgress *progress;    /* of the last job; may be NULL */
};

G_DEFINE_FINAL_TYPE(ScExportCosts, sc_export_costs, GTK_TYPE_BOX)

typedef struct {
    ScJob job;
    ScExportCosts *costs; /* there for as long as the job is not cancelled */
    ScLevel *level;
    ScLightBaseline *unsettled; /* NULL unless its light is still being worked out */
    ScBudgetRequest request;
    ScBudget *budget;
} CostsJob;

static void show_budget(const ScExportCosts *costs, const ScBudget *budget)
{
    sc_label_show_verdict(costs->verdict, budget);
    sc_budget_meters_show(costs->meters, budget);
}

static bool work(ScJob *job, GError **error)
{
    CostsJob *own = (CostsJob *)job;
    if (sc_settle_light(own->level, own->unsettled, job->progress, error))
        own->budget = sc_budget_new(own->level, own->request, job->progress, error);
    return own->budget != NULL;
}

static void finish(ScJob *job)
{
    show_budget(((CostsJob *)job)->costs, ((CostsJob *)job)->budget);
}

static void fail(ScJob *job, const GError *error)
{
    sc_label_show_status(((CostsJob *)job)->costs->verdict, error->message);
}

static void clear(ScJob *job)
{
    CostsJob *own = (CostsJob *)job;
    sc_level_free(own->level);
    g_clear_pointer(&own->unsettled, sc_light_baseline_unref);
    g_clear_pointer(&own->budget, sc_budget_free);
}

static const ScJobType costs_type = {
    sizeof(CostsJob), SC_JOB_FOR_WINDOW, .work = work,
    .finish = finish, .fail = fail,      .clear = clear,
};

static void cancel(ScExportCosts *costs)
{
    sc_progress_cancel(costs->progress);
    g_clear_pointer(&costs->progress, sc_progress_unref);
}

void sc_export_costs_show(ScExportCosts *costs, ScWorkspace *workspace, ScPlatform platform,
                          ScId scenario)
{
    gtk_widget_set_visible(GTK_WIDGET(costs), platform != SC_PLATFORM_NONE);
    if (platform == costs->request.platform && scenario == costs->request.scenario)
        return;
    cancel(costs);
    costs->request = (ScBudgetRequest){platform, scenario};
    if (platform == SC_PLATFORM_NONE)
        return;
    const ScBudget *known = sc_budget_view_latest(workspace);
    if (known != NULL && known->platform == platform && scenario == SC_NO_ID &&
        sc_budget_view_state(workspace) == SC_BUDGET_CURRENT) {
        show_budget(costs, known);
        return;
    }
    sc_label_show_status(costs->verdict, _("Working out the budget"));
    sc_budget_meters_show(costs->meters, NULL);
    CostsJob *own = (CostsJob *)sc_job_new(&costs_type, workspace);
    own->costs = costs;
    own->level = sc_level_copy(sc_workspace_level(workspace));
    own->unsettled = sc_live_unsettled_baseline(sc_workspace_live(workspace));
    own->request = costs->request;
    costs->progress = sc_progress_ref(own->job.progress);
    sc_job_start(&own->job, NULL);
}

static void dispose(GObject *object)
{
    cancel(SC_EXPORT_COSTS(object));
    G_OBJECT_CLASS(sc_export_costs_parent_class)->dispose(object);
}

static void sc_export_costs_class_init(ScExportCostsClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_type_ensure(SC_TYPE_BUDGET_METERS);
    sc_template_set(GTK_WIDGET_CLASS(klass), "export-costs");
    SC_TEMPLATE_CHILDREN(klass, ScExportCosts, verdict, meters);
}

static void sc_export_costs_init(ScExportCosts *costs)
{
    sc_template_init(GTK_WIDGET(costs));
}
