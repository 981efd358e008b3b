#include "app/budget/panel.h"

#include "app/budget/budget-view.h"
#include "app/budget/heat-map.h"
#include "app/budget/meters.h"
#include "app/budget/proposal.h"
#include "app/fields/field-group.h"
#include "app/widgets/entry.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"

#include <glib/gi18n.h>

#define MAX_COST_LINES 8

G_DECLARE_FINAL_TYPE(ScBudgetPanel, sc_budget_panel, SC, BUDGET_PANEL, AdwBin)

struct _ScBudgetPanel {
    AdwBin parent;
    ScWorkspace *workspace;
    GtkWidget *without_platform, *with_platform;
    GtkLabel *verdict;
    GtkWidget *status, *update, *worst, *fit;
    ScBudgetMeters *meters;
    GtkDrawingArea *legend;
    GtkWidget *settings, *proposal, *apply;
    GtkLabel *proposal_title, *costs;
    GtkToggleButton *before, *after;
};

G_DEFINE_FINAL_TYPE(ScBudgetPanel, sc_budget_panel, ADW_TYPE_BIN)

/* May be NULL. */
static const ScBudget *shown_budget(const ScBudgetPanel *panel)
{
    const ScBudget *proposed = sc_proposal_shown(panel->workspace);
    return proposed != NULL ? proposed : sc_budget_view_latest(panel->workspace);
}

static char *costs_text(const ScBudgetFit *fit)
{
    g_auto(GStrv) lines = sc_budget_fit_describe(fit);
    const guint count = g_strv_length(lines);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(count, MAX_COST_LINES); i++)
        g_string_append_printf(text, "• %s\n", lines[i]);
    const guint more = count - MIN(count, MAX_COST_LINES);
    if (more > 0)
        g_string_append_printf(text, ngettext("%'u more", "%'u more", more), more);
    return g_strchomp(g_string_free(text, FALSE));
}

static void show_proposal(const ScBudgetPanel *panel, const ScBudgetFit *fit)
{
    const bool appears = fit != NULL && !gtk_widget_get_visible(panel->proposal);
    const bool had_focus = gtk_widget_has_focus(panel->fit);
    gtk_widget_set_visible(panel->proposal, fit != NULL);
    gtk_widget_set_visible(panel->settings, fit == NULL);
    gtk_widget_set_visible(panel->status, fit == NULL);
    if (fit == NULL)
        return;
    g_autofree char *costs = costs_text(fit);
    gtk_label_set_text(panel->costs, costs);
    gtk_label_set_text(panel->proposal_title,
                       sc_budget_fits(fit->after)
                           ? _("To fit, it gives up:")
                           : _("Even this is not enough. See the Problems panel."));
    gtk_widget_set_sensitive(panel->apply, sc_budget_fits(fit->after));
    gtk_toggle_button_set_active(
        sc_proposal_shown(panel->workspace) == fit->before ? panel->before : panel->after, TRUE);
    if (appears && had_focus)
        gtk_widget_grab_focus(panel->apply);
}

static void refresh(GtkWidget *widget)
{
    const ScBudgetPanel *panel = SC_BUDGET_PANEL(widget);
    const ScWorkspace *workspace = panel->workspace;
    const ScPlatform platform = sc_level_profile(sc_workspace_level(workspace))->platform;
    const ScBudget *budget = shown_budget(panel);
    const ScBudgetState state =
        sc_proposal(workspace) != NULL ? SC_BUDGET_CURRENT : sc_budget_view_state(workspace);
    const char *failure = sc_budget_view_failure(workspace);
    const bool sought = sc_proposal_is_sought(workspace);
    gtk_widget_set_visible(panel->without_platform, platform == SC_PLATFORM_NONE);
    gtk_widget_set_visible(panel->with_platform, platform != SC_PLATFORM_NONE);
    if (sought)
        sc_label_show_status(panel->verdict, _("Fitting to the budget"));
    else if (state == SC_BUDGET_STOPPED)
        sc_label_show_status(panel->verdict, failure != NULL ? failure : _("Out of date"));
    else if (state == SC_BUDGET_PENDING || budget == NULL)
        sc_label_show_status(panel->verdict, _("Working out the budget"));
    else
        sc_label_show_verdict(panel->verdict, budget);
    gtk_widget_set_visible(panel->update, !sought && state == SC_BUDGET_STOPPED);
    sc_budget_meters_show(panel->meters, budget);
    sc_set_css_class(GTK_WIDGET(panel->meters), "dim-label", state != SC_BUDGET_CURRENT);
    gtk_widget_set_sensitive(panel->worst, budget != NULL);
    sc_set_css_class(panel->fit, "suggested-action", budget != NULL && !sc_budget_fits(budget));
    show_proposal(panel, sc_proposal(workspace));
}

static void on_update(const ScBudgetPanel *panel)
{
    sc_budget_view_update(panel->workspace);
}

static void on_worst(ScBudgetPanel *panel)
{
    if (shown_budget(panel) == NULL)
        return;
    const ScRay view = sc_budget_worst_view(shown_budget(panel));
    const vec3s target = glms_vec3_add(view.origin, view.direction);
    gtk_widget_activate_action(GTK_WIDGET(panel), "win.look", "(dddddd)", view.origin.x,
                               view.origin.y, view.origin.z, target.x, target.y, target.z);
}

static void on_fit(const ScBudgetPanel *panel)
{
    sc_entry_commit_focused(sc_workspace_window(panel->workspace));
    sc_proposal_start(panel->workspace);
}

static void on_before_toggled(ScBudgetPanel *panel)
{
    if (sc_is_user_input(GTK_WIDGET(panel)))
        sc_proposal_show_before(panel->workspace, gtk_toggle_button_get_active(panel->before));
}

static void on_apply(const ScBudgetPanel *panel)
{
    sc_proposal_apply(panel->workspace);
}

static void on_discard(const ScBudgetPanel *panel)
{
    sc_proposal_discard(panel->workspace);
}

static void on_mapped(ScWorkspace *workspace)
{
    sc_budget_view_set_watched(workspace, true);
}

/* The viewport must not go on showing a proposal whose buttons are out of sight. */
static void on_unmapped(ScWorkspace *workspace)
{
    sc_budget_view_set_watched(workspace, false);
    sc_proposal_discard(workspace);
}

static void sc_budget_panel_class_init(ScBudgetPanelClass *klass)
{
    g_type_ensure(SC_TYPE_FIELD_GROUP);
    g_type_ensure(SC_TYPE_BUDGET_METERS);
    sc_template_set(GTK_WIDGET_CLASS(klass), "budget-panel");
    SC_TEMPLATE_CHILDREN(klass, ScBudgetPanel, without_platform, with_platform, verdict, status,
                         update, worst, fit, meters, legend, settings);
    SC_TEMPLATE_CHILDREN(klass, ScBudgetPanel, proposal, apply, proposal_title, costs, before,
                         after);
    SC_TEMPLATE_CALLBACKS(klass, on_update, on_worst, on_fit, on_before_toggled, on_apply,
                          on_discard);
}

static void sc_budget_panel_init(ScBudgetPanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
    gtk_drawing_area_set_draw_func(panel->legend, sc_heat_map_draw_legend, NULL, NULL);
}

GtkWidget *sc_budget_panel_new(ScWorkspace *workspace)
{
    ScBudgetPanel *panel = g_object_new(sc_budget_panel_get_type(), NULL);
    GtkWidget *widget = GTK_WIDGET(panel);
    panel->workspace = workspace;
    g_autoptr(ScSubject) profile = sc_subject_new_single(workspace, SC_KIND_PROFILE);
    sc_field_groups_fill(widget, profile);
    g_signal_connect_object(panel, "map", G_CALLBACK(on_mapped), workspace, G_CONNECT_SWAPPED);
    g_signal_connect_object(panel, "unmap", G_CALLBACK(on_unmapped), workspace, G_CONNECT_SWAPPED);
    sc_refresh_with(widget, refresh);
    sc_refresh_on(widget, G_OBJECT(profile), "changed");
    sc_refresh_on(widget, G_OBJECT(workspace), "console-changed");
    sc_refresh_on(widget, G_OBJECT(workspace), "jobs-changed");
    return widget;
}
