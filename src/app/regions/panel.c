#include "app/regions/panel.h"

#include "app/problems/checker.h"
#include "app/regions/widgets.h"
#include "app/widgets/form-row.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "app/workspace/job.h"
#include "editor/visibility/matrix.h"
#include "model/console/platform.h"

#include <glib/gi18n.h>

/* After the last change. */
#define COUNT_DELAY_MS 400

G_DECLARE_FINAL_TYPE(ScVisibilityPanel, sc_visibility_panel, SC, VISIBILITY_PANEL, AdwBin)

struct _ScVisibilityPanel {
    AdwBin parent;
    ScWorkspace *workspace;
    GtkDropDown *preview;
    GtkCheckButton *symmetric;
    GtkWidget *stale, *previewed, *chart, *switcher;
    AdwBin *matrix, *triangles, *pop_in;
    bool costs_known;
    ScRegionCosts costs;
    bool count_asked; /* for what is in view of the level as it is */
    guint count_timer;
};

G_DEFINE_FINAL_TYPE(ScVisibilityPanel, sc_visibility_panel, ADW_TYPE_BIN)

typedef struct {
    ScJob job;
    GtkWidget *chart;
    ScLevel *level;
    ScInView triangles;
} CountJob;

static bool count_in_view(ScJob *job, GError **error)
{
    CountJob *count = (CountJob *)job;
    return sc_count_triangles_in_view(count->level, &count->triangles, job->progress, error);
}

static void finish_count(ScJob *job)
{
    const CountJob *count = (CountJob *)job;
    sc_cost_chart_show_in_view(count->chart, &count->triangles);
}

static void clear_count(ScJob *job)
{
    g_object_unref(((CountJob *)job)->chart);
    sc_level_free(((CountJob *)job)->level);
}

static const ScJobType count_type = {
    sizeof(CountJob),       SC_JOB_FOR_LEVEL,     .work = count_in_view,
    .finish = finish_count, .clear = clear_count, .failure = N_("Triangles Could Not Be Counted"),
};

static void start_count(gpointer data)
{
    ScVisibilityPanel *panel = data;
    panel->count_timer = 0;
    sc_jobs_cancel(panel->workspace, &count_type);
    CountJob *count = (CountJob *)sc_job_new(&count_type, panel->workspace);
    count->chart = g_object_ref(panel->chart);
    count->level = sc_level_copy(sc_workspace_level(panel->workspace));
    sc_job_start(&count->job, NULL);
}

static void ask_for_count(ScVisibilityPanel *panel)
{
    if (panel->count_asked || !gtk_widget_get_mapped(panel->chart))
        return;
    panel->count_asked = true;
    sc_cost_chart_show_in_view(panel->chart, NULL);
    panel->count_timer = g_timeout_add_once(COUNT_DELAY_MS, start_count, panel);
}

static void forget_count(ScVisibilityPanel *panel)
{
    panel->count_asked = false;
    g_clear_handle_id(&panel->count_timer, g_source_remove);
}

static char *describe_preview(const ScVisibilityPanel *panel)
{
    const int region = sc_previewed_region(panel->workspace);
    if (region == SC_NO_REGION)
        return g_strdup(_("The camera is off the grid, and draws everything."));
    const size_t drawn = panel->costs.drawn_from[region];
    return g_strdup_printf(
        ngettext("From region %d: %'zu triangle", "From region %d: %'zu triangles", drawn), region,
        drawn);
}

/* The checker works it out, in a thread. */
static bool is_stale(const ScWorkspace *workspace)
{
    const GPtrArray *problems = sc_checker_problems(workspace);
    for (guint i = 0; problems != NULL && i < problems->len; i++) {
        if (((const ScProblem *)problems->pdata[i])->rule->fixed_by_refresh)
            return true;
    }
    return false;
}

static void refresh(GtkWidget *widget)
{
    ScVisibilityPanel *panel = SC_VISIBILITY_PANEL(widget);
    const ScLevel *level = sc_workspace_level(panel->workspace);
    const ScRegionView *view = sc_region_view(panel->workspace);
    if (!panel->costs_known) {
        panel->costs_known = true;
        panel->costs = sc_region_costs(level);
        sc_cost_chart_show(panel->chart, &panel->costs,
                           sc_profile_triangle_budget(sc_level_profile(level)));
    }
    ask_for_count(panel);
    gtk_widget_set_visible(panel->stale, is_stale(panel->workspace));
    g_autofree char *previewed = describe_preview(panel);
    gtk_label_set_text(GTK_LABEL(panel->previewed), previewed);
    gtk_widget_set_visible(panel->previewed, view->preview != SC_CULL_NOTHING);
    gtk_drop_down_set_selected(panel->preview, view->preview);
    gtk_check_button_set_active(panel->symmetric, view->symmetric);
}

static void on_level_changed(ScVisibilityPanel *panel)
{
    panel->costs_known = false;
    forget_count(panel);
    sc_jobs_cancel(panel->workspace, &count_type);
    sc_refresh_queue(GTK_WIDGET(panel));
}

static void on_preview_chosen(ScVisibilityPanel *panel)
{
    if (sc_is_user_input(GTK_WIDGET(panel)))
        sc_region_view_set_preview(panel->workspace, gtk_drop_down_get_selected(panel->preview));
}

static void on_symmetric_toggled(ScVisibilityPanel *panel)
{
    sc_region_view(panel->workspace)->symmetric = gtk_check_button_get_active(panel->symmetric);
}

static void apply_preset(const ScVisibilityPanel *panel, const char *name,
                         void (*fill)(ScEdit *edit))
{
    ScEdit *edit = sc_workspace_edit(panel->workspace, name);
    fill(edit);
    sc_workspace_apply(panel->workspace, edit);
}

static void on_all_visible(ScVisibilityPanel *panel)
{
    apply_preset(panel, _("All Visible"), sc_edit_all_visible);
}

static void on_self_only(ScVisibilityPanel *panel)
{
    apply_preset(panel, _("Self Only"), sc_edit_self_only);
}

static void on_make_symmetric(ScVisibilityPanel *panel)
{
    apply_preset(panel, _("Make Symmetric"), sc_edit_make_symmetric);
}

static void sc_visibility_panel_class_init(ScVisibilityPanelClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "visibility-panel");
    SC_TEMPLATE_CHILDREN(klass, ScVisibilityPanel, stale, preview, switcher, matrix, previewed,
                         symmetric, triangles, pop_in);
    SC_TEMPLATE_CALLBACKS(klass, on_preview_chosen, on_all_visible, on_self_only, on_make_symmetric,
                          on_symmetric_toggled);
}

static void sc_visibility_panel_init(ScVisibilityPanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
    panel->chart = sc_cost_chart_new();
    adw_bin_set_child(panel->triangles, panel->chart);
    g_signal_connect_object(panel->chart, "map", G_CALLBACK(ask_for_count), panel,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object(panel->chart, "unmap", G_CALLBACK(forget_count), panel,
                            G_CONNECT_SWAPPED);
    const char *const tooltips[] = {_("What each region draws"),
                                    _("The triangles drawn from each region"),
                                    _("List places from which a hidden region can be seen")};
    GtkWidget *tab = gtk_widget_get_first_child(panel->switcher);
    for (size_t i = 0; i < G_N_ELEMENTS(tooltips); i++, tab = gtk_widget_get_next_sibling(tab))
        gtk_widget_set_tooltip_text(tab, tooltips[i]);
}

GtkWidget *sc_visibility_panel_new(ScWorkspace *workspace)
{
    ScVisibilityPanel *panel = g_object_new(sc_visibility_panel_get_type(), NULL);
    panel->workspace = workspace;
    GtkWidget *widget = GTK_WIDGET(panel);
    adw_bin_set_child(panel->matrix, sc_matrix_new(workspace));
    adw_bin_set_child(panel->pop_in, sc_pop_in_section_new(workspace));
    sc_refresh_with(widget, refresh);
    sc_refresh_on(widget, G_OBJECT(workspace), "region-view-changed");
    sc_refresh_on(widget, G_OBJECT(workspace), "problems-changed");
    sc_refresh_on(widget, G_OBJECT(workspace), "camera-region-changed");
    sc_refresh_on(widget, G_OBJECT(sc_workspace_toolbox(workspace)), "options-changed");
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), panel, G_CONNECT_SWAPPED);
    return widget;
}
