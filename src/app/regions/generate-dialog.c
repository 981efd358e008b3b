/* Works out regions afresh for each choice, and shows what they cost before they are applied. */
#include "app/regions/widgets.h"
#include "app/widgets/entry.h"
#include "app/widgets/template.h"
#include "app/workspace/job.h"
#include "editor/visibility/matrix.h"
#include "model/console/platform.h"

#include <glib/gi18n.h>

#define APPLY "apply"
#define PROGRESS_MS 100
#define GENERATING_SHARE 0.9
#define HEIGHT_STEP 0.25

G_DECLARE_FINAL_TYPE(ScGenerateDialog, sc_generate_dialog, SC, GENERATE_DIALOG, AdwMessageDialog)

struct _ScGenerateDialog {
    AdwMessageDialog parent;
    ScWorkspace *workspace; /* NULL while the controls are being filled in */
    GtkDropDown *regions, *masks, *floors;
    ScEntry *distance, *camera_height, *player_height;
    GtkWidget *floors_row, *camera_height_row, *player_height_row;
    GtkProgressBar *bar;
    AdwBin *chart;
    ScVisibilityOptions options;
    ScProgress *progress; /* of the run that is waited for, or NULL */
    guint timer;
    ScRegions *result;
};

G_DEFINE_FINAL_TYPE(ScGenerateDialog, sc_generate_dialog, ADW_TYPE_MESSAGE_DIALOG)

typedef struct {
    ScJob job;
    ScGenerateDialog *dialog; /* open for as long as the job is not cancelled */
    ScLevel *level;
    ScVisibilityOptions options;
    ScRegions *result;
    ScInView in_view;
} Run;

static void stop_waiting(ScGenerateDialog *dialog)
{
    g_clear_handle_id(&dialog->timer, g_source_remove);
    g_clear_pointer(&dialog->progress, sc_progress_unref);
}

static void cancel_run(ScGenerateDialog *dialog)
{
    sc_progress_cancel(dialog->progress);
    stop_waiting(dialog);
}

static bool work(ScJob *job, GError **error)
{
    Run *run = (Run *)job;
    g_autoptr(ScProgress) generating = sc_progress_new_part(job->progress, 0, GENERATING_SHARE);
    g_autoptr(ScProgress) counting = sc_progress_new_part(job->progress, GENERATING_SHARE, 1);
    run->result = sc_visibility_generate(run->level, &run->options, generating, error);
    return run->result != NULL && sc_level_put(run->level, &run->result->record, error) &&
           sc_count_triangles_in_view(run->level, &run->in_view, counting, error);
}

static void finish(ScJob *job)
{
    Run *run = (Run *)job;
    ScGenerateDialog *dialog = run->dialog;
    const ScRegionCosts costs = sc_region_costs(run->level);
    const int count = sc_region_set_size(costs.used);
    g_autofree char *text = g_strdup_printf(ngettext("%d region", "%d regions", count), count);
    stop_waiting(dialog);
    dialog->result = g_steal_pointer(&run->result);
    gtk_progress_bar_set_fraction(dialog->bar, 1);
    gtk_progress_bar_set_text(dialog->bar, text);
    sc_cost_chart_show(adw_bin_get_child(dialog->chart), &costs,
                       sc_profile_triangle_budget(sc_level_profile(run->level)));
    sc_cost_chart_show_in_view(adw_bin_get_child(dialog->chart), &run->in_view);
    gtk_widget_set_opacity(GTK_WIDGET(dialog->chart), 1);
    adw_message_dialog_set_response_enabled(ADW_MESSAGE_DIALOG(dialog), APPLY, TRUE);
}

static void fail(ScJob *job, const GError *error)
{
    ScGenerateDialog *dialog = ((Run *)job)->dialog;
    stop_waiting(dialog);
    gtk_progress_bar_set_text(dialog->bar, error->message);
}

static void clear(ScJob *job)
{
    Run *run = (Run *)job;
    g_clear_pointer(&run->result, sc_regions_unref);
    sc_level_free(run->level);
}

static const ScJobType run_type = {sizeof(Run),      SC_JOB_FOR_LEVEL, .work = work,
                                   .finish = finish, .fail = fail,     .clear = clear};

static gboolean show_progress(gpointer data)
{
    const ScGenerateDialog *dialog = data;
    gtk_progress_bar_set_fraction(dialog->bar, sc_progress_fraction(dialog->progress));
    return G_SOURCE_CONTINUE;
}

static void start_run(ScGenerateDialog *dialog)
{
    const ScVisibilityOptions *options = &dialog->options;
    const bool walks =
        options->masks == SC_MASKS_TRACED || options->regions == SC_REGIONS_CONNECTED;
    cancel_run(dialog);
    g_clear_pointer(&dialog->result, sc_regions_unref);
    gtk_widget_set_sensitive(dialog->floors_row, walks);
    gtk_widget_set_sensitive(dialog->camera_height_row, walks);
    gtk_widget_set_sensitive(dialog->player_height_row, walks);
    sc_entry_show_number(dialog->player_height, options->player_height);
    sc_entry_show_number(dialog->camera_height, options->camera_height);
    sc_entry_show_number(dialog->distance,
                         isinf(options->draw_distance) ? 0 : options->draw_distance);
    gtk_progress_bar_set_fraction(dialog->bar, 0);
    gtk_progress_bar_set_text(dialog->bar, _("Working…"));
    gtk_widget_set_opacity(GTK_WIDGET(dialog->chart), 0);
    adw_message_dialog_set_response_enabled(ADW_MESSAGE_DIALOG(dialog), APPLY, FALSE);

    Run *run = (Run *)sc_job_new(&run_type, dialog->workspace);
    run->dialog = dialog;
    run->level = sc_level_copy(sc_workspace_level(dialog->workspace));
    run->options = *options;
    dialog->progress = sc_progress_ref(run->job.progress);
    dialog->timer = g_timeout_add(PROGRESS_MS, show_progress, dialog);
    sc_job_start(&run->job, NULL);
}

/* The next dialog and the search for pop-in go by them too. */
static void take_choice(ScGenerateDialog *dialog)
{
    sc_region_view(dialog->workspace)->options = dialog->options;
    sc_region_view(dialog->workspace)->has_options = true;
    start_run(dialog);
}

static void on_selected(ScGenerateDialog *dialog)
{
    if (dialog->workspace == NULL)
        return;
    dialog->options.regions = gtk_drop_down_get_selected(dialog->regions);
    dialog->options.masks = gtk_drop_down_get_selected(dialog->masks);
    dialog->options.floors = gtk_drop_down_get_selected(dialog->floors);
    take_choice(dialog);
}

static void on_number(ScGenerateDialog *dialog, double number, ScEntry *entry)
{
    if (dialog->workspace == NULL)
        return;
    if (entry == dialog->camera_height)
        dialog->options.camera_height = number;
    else if (entry == dialog->player_height)
        dialog->options.player_height = number;
    else
        dialog->options.draw_distance = number > 0 ? number : INFINITY;
    take_choice(dialog);
}

static void on_response(ScGenerateDialog *dialog, const char *response)
{
    ScWorkspace *workspace = g_steal_pointer(&dialog->workspace);
    cancel_run(dialog);
    if (workspace == NULL || dialog->result == NULL || !g_str_equal(response, APPLY))
        return;
    ScEdit *edit = sc_workspace_edit(workspace, _("Generate Regions"));
    sc_edit_set_regions(edit, dialog->result);
    /* Nothing in the viewport changes unless the regions are shown. */
    if (sc_workspace_apply(workspace, edit))
        sc_workspace_notify(workspace, _("Visibility generated: %s"),
                            gtk_progress_bar_get_text(dialog->bar));
}

static void dispose(GObject *object)
{
    ScGenerateDialog *dialog = SC_GENERATE_DIALOG(object);
    dialog->workspace = NULL;
    cancel_run(dialog);
    g_clear_pointer(&dialog->result, sc_regions_unref);
    G_OBJECT_CLASS(sc_generate_dialog_parent_class)->dispose(object);
}

static void sc_generate_dialog_class_init(ScGenerateDialogClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    sc_template_set(GTK_WIDGET_CLASS(klass), "generate-dialog");
    SC_TEMPLATE_CHILDREN(klass, ScGenerateDialog, regions, masks, floors, floors_row, distance,
                         camera_height, camera_height_row, player_height, player_height_row, bar,
                         chart);
    SC_TEMPLATE_CALLBACKS(klass, on_selected, on_number, on_response);
}

static void sc_generate_dialog_init(ScGenerateDialog *dialog)
{
    sc_template_init(GTK_WIDGET(dialog));
    sc_entry_take_numbers(dialog->distance, 0, SC_MAX_COORDINATE, 1);
    sc_entry_take_numbers(dialog->camera_height, SC_MIN_CAMERA_HEIGHT, SC_MAX_CAMERA_HEIGHT,
                          HEIGHT_STEP);
    sc_entry_take_numbers(dialog->player_height, SC_MIN_CAMERA_HEIGHT, SC_MAX_CAMERA_HEIGHT,
                          HEIGHT_STEP);
    adw_bin_set_child(dialog->chart, sc_cost_chart_new());
}

void sc_ask_to_generate_regions(ScWorkspace *workspace)
{
    sc_toolbox_cancel(sc_workspace_toolbox(workspace));
    ScGenerateDialog *dialog = g_object_new(sc_generate_dialog_get_type(), "transient-for",
                                            sc_workspace_window(workspace), NULL);
    dialog->options = sc_region_view_options(workspace);
    /* Regions that may have been painted since are replaced only when that is asked for again. */
    dialog->options.regions = sc_visibility_defaults(sc_workspace_level(workspace)).regions;
    gtk_drop_down_set_selected(dialog->regions, dialog->options.regions);
    gtk_drop_down_set_selected(dialog->masks, dialog->options.masks);
    gtk_drop_down_set_selected(dialog->floors, dialog->options.floors);
    dialog->workspace = workspace;
    start_run(dialog);
    sc_workspace_close_with_level(workspace, GTK_WINDOW(dialog));
    gtk_window_present(GTK_WINDOW(dialog));
}
