#include "app/viewport/reduce-bar.h"

#include "app/lighting/scenarios.h"
#include "app/widgets/template.h"
#include "app/workspace/job.h"
#include "editor/exchange/export.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

#define BAR_KEY "sc-reduce-bar"
/* Long enough for the steps of a drag to start no work. */
#define DELAY_MS 120

struct _ScReduceBar {
    GtkBox parent;
    GtkRange *light_error, *shape_error;
    GtkCheckButton *merge;
    GtkLabel *count;
    ScWorkspace *workspace;
    ScLevel *reduced;
    ScId scenario; /* that it was last reduced in */
    guint timer;
};

G_DEFINE_FINAL_TYPE(ScReduceBar, sc_reduce_bar, GTK_TYPE_BOX)

typedef struct {
    ScJob job;
    ScLevel *level, *reduced;
    ScExportOptions options;
    size_t before, after; /* triangles */
} ReduceJob;

static ScReduceBar *bar_of(const ScWorkspace *workspace)
{
    return g_object_get_data(G_OBJECT(workspace), BAR_KEY);
}

static void show_level(ScReduceBar *bar, ScLevel *reduced)
{
    if (bar->reduced == reduced)
        return;
    g_clear_pointer(&bar->reduced, sc_level_free);
    bar->reduced = reduced;
    g_signal_emit_by_name(bar, "changed");
}

static bool work(ScJob *job, GError **error)
{
    ReduceJob *own = (ReduceJob *)job;
    g_autoptr(ScLevel) exported = sc_level_copy_exported(own->level);
    own->before = sc_level_counts(exported).triangles;
    own->reduced = sc_export_preview(own->level, own->options, job->progress, error);
    own->after = own->reduced != NULL ? sc_level_counts(own->reduced).triangles : 0;
    return own->reduced != NULL;
}

static void finish(ScJob *job)
{
    ReduceJob *own = (ReduceJob *)job;
    ScReduceBar *bar = bar_of(job->workspace);
    g_autofree char *text = g_strdup_printf(_("%'zu of %'zu triangles"), own->after, own->before);
    gtk_label_set_text(bar->count, text);
    gtk_widget_remove_css_class(GTK_WIDGET(bar->count), "dim-label");
    show_level(bar, g_steal_pointer(&own->reduced));
}

static void clear(ScJob *job)
{
    ReduceJob *own = (ReduceJob *)job;
    sc_level_free(own->level);
    g_clear_pointer(&own->reduced, sc_level_free);
}

static const ScJobType reduce_type = {
    sizeof(ReduceJob), SC_JOB_FOR_LEVEL, .work = work,
    .finish = finish,  .clear = clear,   .failure = N_("The Level Could Not Be Reduced"),
};

static ScId shown_scenario(const ScReduceBar *bar)
{
    const ScScenarioBlend blend = sc_scenarios_shown(bar->workspace);
    return blend.amount < 0.5F ? blend.from : blend.to;
}

static gboolean start(gpointer data)
{
    ScReduceBar *bar = data;
    bar->timer = 0;
    ReduceJob *own = (ReduceJob *)sc_job_new(&reduce_type, bar->workspace);
    own->level = sc_level_copy(sc_workspace_level(bar->workspace));
    own->options.scenario = bar->scenario = shown_scenario(bar);
    sc_reduce_bar_fill_options(bar->workspace, &own->options);
    sc_job_start(&own->job, g_strdup(_("Reducing")));
    return G_SOURCE_REMOVE;
}

static void reduce_soon(ScReduceBar *bar)
{
    g_clear_handle_id(&bar->timer, g_source_remove);
    sc_jobs_cancel(bar->workspace, &reduce_type);
    gtk_widget_add_css_class(GTK_WIDGET(bar->count), "dim-label");
    if (gtk_widget_get_visible(GTK_WIDGET(bar)))
        bar->timer = g_timeout_add(DELAY_MS, start, bar);
}

/* The level itself shows meanwhile, so that edits are seen at once. */
static void start_again(ScReduceBar *bar)
{
    show_level(bar, NULL);
    reduce_soon(bar);
}

static void on_baking_changed(ScReduceBar *bar)
{
    if (shown_scenario(bar) != bar->scenario)
        start_again(bar);
}

static void dispose(GObject *object)
{
    ScReduceBar *bar = SC_REDUCE_BAR(object);
    g_clear_handle_id(&bar->timer, g_source_remove);
    g_clear_pointer(&bar->reduced, sc_level_free);
    G_OBJECT_CLASS(sc_reduce_bar_parent_class)->dispose(object);
}

static void sc_reduce_bar_class_init(ScReduceBarClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_signal_new("changed", SC_TYPE_REDUCE_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    sc_template_set(GTK_WIDGET_CLASS(klass), "reduce-bar");
    SC_TEMPLATE_CHILDREN(klass, ScReduceBar, light_error, shape_error, merge, count);
    SC_TEMPLATE_CALLBACKS(klass, reduce_soon);
}

static void sc_reduce_bar_init(ScReduceBar *bar)
{
    sc_template_init(GTK_WIDGET(bar));
}

ScReduceBar *sc_reduce_bar_new(ScWorkspace *workspace)
{
    ScReduceBar *bar = g_object_new(SC_TYPE_REDUCE_BAR, NULL);
    bar->workspace = workspace;
    g_object_set_data(G_OBJECT(workspace), BAR_KEY, bar);
    g_signal_connect(bar, "notify::visible", G_CALLBACK(start_again), NULL);
    g_signal_connect_object(sc_workspace_document(workspace), "changed", G_CALLBACK(start_again),
                            bar, G_CONNECT_SWAPPED);
    g_signal_connect_object(workspace, "baking-changed", G_CALLBACK(on_baking_changed), bar,
                            G_CONNECT_SWAPPED);
    return bar;
}

const ScLevel *sc_reduce_bar_level(const ScReduceBar *bar)
{
    return bar->reduced;
}

void sc_reduce_bar_fill_options(const ScWorkspace *workspace, ScExportOptions *options)
{
    ScReduceBar *bar = bar_of(workspace);
    if (!gtk_widget_get_visible(GTK_WIDGET(bar)))
        return;
    options->reduce = true;
    options->light_error = (float)gtk_range_get_value(bar->light_error);
    options->shape_error = (float)gtk_range_get_value(bar->shape_error);
    options->merge = gtk_check_button_get_active(bar->merge);
}
