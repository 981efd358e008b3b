#include "app/window/status-line.h"

#include "app/problems/counter.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "app/workspace/job.h"
#include "model/level/level-query.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define PROGRESS_MS 100

G_DECLARE_FINAL_TYPE(ScStatusLine, sc_status_line, SC, STATUS_LINE, GtkBox)

struct _ScStatusLine {
    GtkBox parent;
    ScWorkspace *workspace;
    GtkWidget *open_group, *hint, *counts;
    GtkWidget *job, *job_label, *progress, *cancel;
    guint timer;
    bool counted;
    size_t triangles;
};

G_DEFINE_FINAL_TYPE(ScStatusLine, sc_status_line, GTK_TYPE_BOX)

static void dispose(GObject *object)
{
    g_clear_handle_id(&SC_STATUS_LINE(object)->timer, g_source_remove);
    G_OBJECT_CLASS(sc_status_line_parent_class)->dispose(object);
}

/* The newest that the user should see, or NULL. */
static const ScJob *shown_job(const ScStatusLine *line)
{
    const GPtrArray *jobs = sc_jobs(line->workspace);
    for (guint i = jobs->len; i-- > 0;) {
        const ScJob *job = jobs->pdata[i];
        if (job->label != NULL && !sc_progress_cancelled(job->progress, NULL))
            return job;
    }
    return NULL;
}

/* On a timer, so work that is over at once never shows. */
static gboolean show_job(gpointer data)
{
    ScStatusLine *line = data;
    const ScJob *job = shown_job(line);
    gtk_widget_set_visible(line->job, job != NULL);
    if (job == NULL) {
        /* A bar that has pulsed would keep the frame clock running, even while it is hidden. */
        gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(line->progress), 0);
        line->timer = 0;
        return G_SOURCE_REMOVE;
    }
    gtk_label_set_label(GTK_LABEL(line->job_label), job->label);
    gtk_widget_set_visible(line->cancel, !job->type->cannot_cancel);
    const double fraction = sc_progress_fraction(job->progress);
    if (fraction > 0)
        gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(line->progress), fraction);
    else
        gtk_progress_bar_pulse(GTK_PROGRESS_BAR(line->progress));
    return G_SOURCE_CONTINUE;
}

static void on_jobs_changed(ScStatusLine *line)
{
    if (line->timer == 0 && shown_job(line) != NULL)
        line->timer = g_timeout_add(PROGRESS_MS, show_job, line);
}

static void on_cancel(ScStatusLine *line)
{
    const ScJob *job = shown_job(line);
    if (job != NULL && !job->type->cannot_cancel)
        sc_progress_cancel(job->progress);
}

static char *hint_for(const ScWorkspace *workspace)
{
    const ScActorPreviewOptions actor_preview =
        sc_actor_preview_options(sc_workspace_actor_preview(workspace));
    if (actor_preview.walking)
        return g_strdup(_("WASD: walk · Shift: run · Right drag: look · Space: jump · E: door · "
                          "F, R: attack · Q: roll · Esc: back to editing"));
    if (actor_preview.placing)
        return g_strdup(_("Click: place the actor · Drag: turn it · Esc: cancel"));
    return sc_toolbox_hint(sc_workspace_toolbox(workspace));
}

static void show_open_group(const ScStatusLine *line)
{
    const ScLevel *level = sc_workspace_level(line->workspace);
    const ScRecord *group = sc_level_find(
        level,
        (ScKey){SC_KIND_GROUP, sc_document_open_group(sc_workspace_document(line->workspace))});
    gtk_widget_set_visible(line->open_group, group != NULL);
    if (group == NULL)
        return;
    g_autofree char *title = sc_record_title(level, group);
    /* Translators: the name of the group that the user has entered. */
    g_autofree char *text = g_strdup_printf(_("Inside %s"), title);
    gtk_label_set_label(GTK_LABEL(line->open_group), text);
}

static void refresh(GtkWidget *widget)
{
    ScStatusLine *line = SC_STATUS_LINE(widget);
    const ScWorkspace *workspace = line->workspace;
    g_autofree char *hint = hint_for(workspace);
    gtk_label_set_label(GTK_LABEL(line->hint), hint);
    show_open_group(line);
    if (!line->counted)
        line->triangles = sc_level_counts(sc_workspace_level(workspace)).triangles;
    line->counted = true;
    const guint selected = sc_selection_count(sc_workspace_selection(workspace));
    g_autoptr(GString) counts = g_string_new(NULL);
    if (selected > 0) {
        g_string_printf(counts, ngettext("%'u selected", "%'u selected", selected), selected);
        g_string_append(counts, " · ");
    }
    g_string_append_printf(counts, ngettext("%'zu triangle", "%'zu triangles", line->triangles),
                           line->triangles);
    gtk_label_set_label(GTK_LABEL(line->counts), counts->str);
}

static void on_level_changed(ScStatusLine *line)
{
    line->counted = false;
    sc_refresh_queue(GTK_WIDGET(line));
}

static void sc_status_line_class_init(ScStatusLineClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    sc_template_set(GTK_WIDGET_CLASS(klass), "status-line");
    SC_TEMPLATE_CHILDREN(klass, ScStatusLine, open_group, hint, job, job_label, progress, cancel,
                         counts);
    SC_TEMPLATE_CALLBACKS(klass, on_cancel);
}

static void sc_status_line_init(ScStatusLine *line)
{
    sc_template_init(GTK_WIDGET(line));
}

GtkWidget *sc_status_line_new(ScWorkspace *workspace)
{
    ScStatusLine *line = g_object_new(sc_status_line_get_type(), NULL);
    line->workspace = workspace;
    GtkWidget *widget = GTK_WIDGET(line);
    gtk_box_append(GTK_BOX(line), sc_problem_counter_new(workspace));
    sc_refresh_with(widget, refresh);
    sc_refresh_on(widget, G_OBJECT(sc_workspace_document(workspace)), "state-changed");
    sc_refresh_on(widget, G_OBJECT(sc_workspace_actor_preview(workspace)), "changed");
    sc_refresh_on(widget, G_OBJECT(sc_workspace_toolbox(workspace)), "changed");
    sc_refresh_on(widget, G_OBJECT(sc_workspace_toolbox(workspace)), "options-changed");
    sc_refresh_on(widget, G_OBJECT(sc_workspace_selection(workspace)), "changed");
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), line, G_CONNECT_SWAPPED);
    g_signal_connect_object(workspace, "jobs-changed", G_CALLBACK(on_jobs_changed), line,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(line);
}
