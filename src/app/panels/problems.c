#include "app/panels/problems.h"

#include "app/budget/proposal.h"
#include "app/lighting/baking.h"
#include "app/lighting/subdividing.h"
#include "app/problems/checker.h"
#include "app/problems/counter.h"
#include "app/widgets/entry.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"

#include <glib/gi18n.h>

/* Each is a widget. The rest move up as these are fixed. */
#define MAX_ROWS 100
#define WORDS_KEY "sc-words"

G_DECLARE_FINAL_TYPE(ScProblemsPanel, sc_problems_panel, SC, PROBLEMS_PANEL, GtkBox)

struct _ScProblemsPanel {
    GtkBox parent;
    ScWorkspace *workspace;
    GtkListBox *list; /* row i stands for the checker's problem i */
    GtkWidget *scroller, *all_clear, *more;
};

G_DEFINE_FINAL_TYPE(ScProblemsPanel, sc_problems_panel, GTK_TYPE_BOX)

/* All that a row says, to tell whether it can stay. */
static char *words_of(const ScProblem *problem)
{
    return g_strjoin("\n", problem->rule->code, problem->message, problem->fix_label, NULL);
}

static bool row_says(GtkListBoxRow *row, const ScProblem *problem)
{
    g_autofree char *words = words_of(problem);
    return g_str_equal(g_object_get_data(G_OBJECT(row), WORDS_KEY), words);
}

/* NULL in the moment between a check and the refresh that follows it. */
static const ScProblem *problem_of(const ScProblemsPanel *panel, GtkListBoxRow *row)
{
    const GPtrArray *problems = sc_checker_problems(panel->workspace);
    const guint index = gtk_list_box_row_get_index(row);
    const bool listed = problems != NULL && index < problems->len;
    return listed && row_says(row, problems->pdata[index]) ? problems->pdata[index] : NULL;
}

static void on_row_activated(ScProblemsPanel *panel, GtkListBoxRow *row)
{
    const ScProblem *problem = problem_of(panel, row);
    if (problem == NULL)
        return;
    const ScLevel *level = sc_workspace_level(panel->workspace);
    g_autoptr(GArray) keys = sc_problem_selection(problem, level);
    sc_selection_change(sc_workspace_selection(panel->workspace), SC_SELECT_REPLACE,
                        (const ScKey *)keys->data, keys->len);
    const ScBounds box = sc_problem_bounds(problem, level);
    if (!sc_bounds_is_empty(box))
        gtk_widget_activate_action(GTK_WIDGET(panel), "win.frame-box", "(dddddd)", box.min.x,
                                   box.min.y, box.min.z, box.max.x, box.max.y, box.max.z);
    gtk_widget_activate_action(GTK_WIDGET(panel), "win.blink", NULL);
}

static void on_fix_clicked(ScProblemsPanel *panel, GtkWidget *button)
{
    ScWorkspace *workspace = panel->workspace;
    sc_entry_commit_focused(sc_workspace_window(workspace));
    GtkWidget *row = gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW);
    const ScProblem *problem = problem_of(panel, GTK_LIST_BOX_ROW(row));
    if (problem == NULL)
        return;
    if (problem->rule->fixed_by_bake) {
        sc_start_bake(workspace);
        return;
    }
    if (problem->rule->find_in_budget != NULL) {
        sc_proposal_start(workspace);
        return;
    }
    if (problem->rule->fixed_by_refresh) {
        gtk_widget_activate_action(button, "win.refresh-regions", NULL);
        return;
    }
    if (problem->rule->fixed_by_subdividing) {
        const ScSubdivideOptions options =
            sc_subdivide_options_for(sc_workspace_level(workspace), problem->causes);
        sc_start_subdividing(workspace, &options);
        return;
    }
    ScEdit *edit = sc_workspace_edit(workspace, problem->fix_label);
    sc_edit_fix_problem(edit, problem);
    sc_workspace_apply(workspace, edit);
}

static GtkWidget *new_fix_button(ScProblemsPanel *panel, const char *label)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "name", "fix", "halign",
                                     GTK_ALIGN_START, "focus-on-click", FALSE, NULL);
    sc_button_let_shrink(button);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_fix_clicked), panel);
    return button;
}

static GtkWidget *new_row(ScProblemsPanel *panel, const ScProblem *problem)
{
    GtkWidget *message = sc_note_new(problem->message);
    gtk_widget_remove_css_class(message, "dim-label");
    gtk_widget_set_name(message, "message");
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, SC_SPACING / 2);
    gtk_widget_set_hexpand(column, TRUE);
    gtk_box_append(GTK_BOX(column), message);
    if (problem->fix_label != NULL)
        gtk_box_append(GTK_BOX(column), new_fix_button(panel, problem->fix_label));

    GtkWidget *icon = sc_severity_icon_new(problem->rule->severity);
    gtk_widget_set_valign(icon, GTK_ALIGN_START);
    GtkWidget *content = sc_row_new();
    gtk_box_append(GTK_BOX(content), icon);
    gtk_box_append(GTK_BOX(content), column);
    GtkWidget *row =
        g_object_new(GTK_TYPE_LIST_BOX_ROW, "name", problem->rule->code, "child", content, NULL);
    sc_describe(row, problem->message, problem->rule->code);
    g_object_set_data_full(G_OBJECT(row), WORDS_KEY, words_of(problem), g_free);
    return row;
}

/* Rows that say the same stay, so that a check does not disturb the pointer or the keyboard. */
static void list_problems(ScProblemsPanel *panel, const GPtrArray *problems, int count)
{
    GtkListBoxRow *focus = GTK_LIST_BOX_ROW(gtk_widget_get_focus_child(GTK_WIDGET(panel->list)));
    const int focused = focus != NULL ? gtk_list_box_row_get_index(focus) : -1;
    int same = 0;
    GtkListBoxRow *row = NULL;
    while ((row = gtk_list_box_get_row_at_index(panel->list, same)) != NULL) {
        if (same < count && row_says(row, problems->pdata[same]))
            same++;
        else
            gtk_list_box_remove(panel->list, GTK_WIDGET(row));
    }
    for (int i = same; i < count; i++)
        gtk_list_box_append(panel->list, new_row(panel, problems->pdata[i]));
    if (focused >= same && count > 0)
        gtk_widget_grab_focus(
            GTK_WIDGET(gtk_list_box_get_row_at_index(panel->list, MIN(focused, count - 1))));
}

static void refresh(GtkWidget *widget)
{
    ScProblemsPanel *panel = SC_PROBLEMS_PANEL(widget);
    const GPtrArray *problems = sc_checker_problems(panel->workspace);
    const guint count = problems != NULL ? problems->len : 0;
    const guint listed = MIN(count, MAX_ROWS);
    list_problems(panel, problems, listed);
    gtk_widget_set_visible(panel->scroller, count > 0);
    gtk_widget_set_visible(panel->all_clear, problems != NULL && count == 0);
    g_autofree char *more =
        g_strdup_printf(ngettext("%'u more", "%'u more", count - listed), count - listed);
    gtk_label_set_label(GTK_LABEL(panel->more), more);
    gtk_widget_set_visible(panel->more, count > listed);
}

static void sc_problems_panel_class_init(ScProblemsPanelClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "problems-panel");
    SC_TEMPLATE_CHILDREN(klass, ScProblemsPanel, scroller, list, all_clear, more);
    SC_TEMPLATE_CALLBACKS(klass, on_row_activated);
}

static void sc_problems_panel_init(ScProblemsPanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
}

GtkWidget *sc_problems_panel_new(ScWorkspace *workspace)
{
    ScProblemsPanel *panel = g_object_new(sc_problems_panel_get_type(), NULL);
    panel->workspace = workspace;
    sc_refresh_with(GTK_WIDGET(panel), refresh);
    sc_refresh_on(GTK_WIDGET(panel), G_OBJECT(workspace), "problems-changed");
    return GTK_WIDGET(panel);
}
