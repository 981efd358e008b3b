#include "app/problems/counter.h"

#include "app/problems/checker.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"

#include <glib/gi18n.h>

static const struct {
    const char *icon, *style, *label;
} looks[SC_SEVERITY_COUNT] = {
    [SC_SEVERITY_ERROR] = {"dialog-error-symbolic", "error", N_("Error")},
    [SC_SEVERITY_WARNING] = {"dialog-warning-symbolic", "warning", N_("Warning")},
    [SC_SEVERITY_INFO] = {"dialog-information-symbolic", "accent", N_("Information")},
};

G_DECLARE_FINAL_TYPE(ScProblemTally, sc_problem_tally, SC, PROBLEM_TALLY, GtkButton)

struct _ScProblemTally {
    GtkButton parent;
    ScWorkspace *workspace;
    GtkWidget *icons[SC_SEVERITY_COUNT], *numbers[SC_SEVERITY_COUNT];
};

G_DEFINE_FINAL_TYPE(ScProblemTally, sc_problem_tally, GTK_TYPE_BUTTON)

static void sc_problem_tally_class_init(ScProblemTallyClass *klass)
{
}

static void sc_problem_tally_init(ScProblemTally *counter)
{
}

GtkWidget *sc_severity_icon_new(ScSeverity severity)
{
    GtkWidget *icon = gtk_image_new_from_icon_name(looks[severity].icon);
    gtk_widget_add_css_class(icon, looks[severity].style);
    sc_describe(icon, _(looks[severity].label), NULL);
    return icon;
}

static void refresh(GtkWidget *widget)
{
    const ScProblemTally *counter = SC_PROBLEM_TALLY(widget);
    const GPtrArray *problems = sc_checker_problems(counter->workspace);
    guint counts[SC_SEVERITY_COUNT];
    for (ScSeverity severity = 0; severity < SC_SEVERITY_COUNT; severity++) {
        counts[severity] = problems != NULL ? sc_problems_count(problems, severity) : 0;
        g_autofree char *number = g_strdup_printf("%'u", counts[severity]);
        gtk_label_set_label(GTK_LABEL(counter->numbers[severity]), number);
        const char *style = counts[severity] > 0 ? looks[severity].style : "dim-label";
        gtk_widget_set_css_classes(counter->icons[severity], (const char *[]){style, NULL});
    }
    g_autofree char *summary = g_strdup_printf(
        _("Show Problems (errors: %'u, warnings: %'u, information: %'u)"),
        counts[SC_SEVERITY_ERROR], counts[SC_SEVERITY_WARNING], counts[SC_SEVERITY_INFO]);
    sc_describe(widget, summary, summary);
}

GtkWidget *sc_problem_counter_new(ScWorkspace *workspace)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SC_SPACING / 2);
    ScProblemTally *counter = g_object_new(sc_problem_tally_get_type(), "name", "problem-tally",
                                           "child", row, "focus-on-click", FALSE, NULL);
    GtkWidget *widget = GTK_WIDGET(counter);
    counter->workspace = workspace;
    for (ScSeverity severity = 0; severity < SC_SEVERITY_COUNT; severity++) {
        counter->icons[severity] = sc_severity_icon_new(severity);
        counter->numbers[severity] = g_object_new(
            GTK_TYPE_LABEL, "name", sc_severity_word(severity), "margin-end", SC_SPACING, NULL);
        gtk_widget_add_css_class(counter->numbers[severity], "numeric");
        gtk_box_append(GTK_BOX(row), counter->icons[severity]);
        gtk_box_append(GTK_BOX(row), counter->numbers[severity]);
    }
    gtk_widget_set_margin_start(row, SC_SPACING);
    gtk_widget_add_css_class(widget, "flat");
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(counter), "win.raise-panel::problems");
    sc_refresh_with(widget, refresh);
    sc_refresh_on(widget, G_OBJECT(workspace), "problems-changed");
    return widget;
}
