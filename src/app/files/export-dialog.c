#include "app/files/export-dialog.h"

#include "app/budget/export-costs.h"
#include "app/files/export-memory.h"
#include "app/lighting/scenario-chooser.h"
#include "app/viewport/reduce-bar.h"
#include "app/widgets/parts.h"
#include "app/widgets/template.h"
#include "editor/exchange/export/geometry.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(ScExportDialog, sc_export_dialog, SC, EXPORT_DIALOG, AdwMessageDialog)

struct _ScExportDialog {
    AdwMessageDialog parent;
    GtkDropDown *format;
    const ScExporter *patcher; /* of the level's original, or NULL */
    GtkWidget *merge_row, *atlas_row, *reduce_row, *lights_row;
    GtkWidget *scenario_row;
    GtkDropDown *scenario;
    GtkSwitch *merge, *atlas, *reduce, *lights;
    GtkSpinButton *light_error, *shape_error;
    ScExportCosts *costs;
    ScWorkspace *workspace; /* NULL while the controls are being filled in */
    ScExportChosenFunc chosen;
};

G_DEFINE_FINAL_TYPE(ScExportDialog, sc_export_dialog, ADW_TYPE_MESSAGE_DIALOG)

static void sc_export_dialog_class_init(ScExportDialogClass *klass)
{
    g_type_ensure(SC_TYPE_EXPORT_COSTS);
    sc_template_set(GTK_WIDGET_CLASS(klass), "export-dialog");
    SC_TEMPLATE_CHILDREN(klass, ScExportDialog, format, merge_row, lights_row, merge, lights,
                         scenario_row, scenario, reduce_row, reduce, light_error, shape_error);
    SC_TEMPLATE_CHILDREN(klass, ScExportDialog, costs, atlas_row, atlas);
}

/* Those that patch are offered only for the level's own original. NULL past the last. */
static const ScExporter *exporter_at(const ScExportDialog *dialog, guint position)
{
    const ScExporter *const *exporter = sc_exporters;
    for (; *exporter != NULL; exporter++) {
        if (((*exporter)->patch == NULL || *exporter == dialog->patcher) && position-- == 0)
            break;
    }
    return *exporter;
}

static const ScExporter *chosen_exporter(const ScExportDialog *dialog)
{
    return exporter_at(dialog, gtk_drop_down_get_selected(dialog->format));
}

static bool is_for_console(const ScExporter *exporter)
{
    return sc_export_target_platform(exporter->target) != SC_PLATFORM_NONE;
}

static void on_choice_changed(ScExportDialog *dialog)
{
    if (dialog->workspace == NULL)
        return;
    const ScExporter *exporter = chosen_exporter(dialog);
    const ScLevel *level = sc_workspace_level(dialog->workspace);
    sc_export_costs_show(dialog->costs, dialog->workspace,
                         exporter->target != SC_TARGET_ANY
                             ? sc_export_target_platform(exporter->target)
                             : sc_level_profile(level)->platform,
                         sc_drop_down_scenario(dialog->scenario, level));
    const bool patches = exporter->patch != NULL;
    adw_message_dialog_set_body(
        ADW_MESSAGE_DIALOG(dialog),
        patches ? _("A copy of the file that the level was imported from, with your edits in it.")
                : _("Zones, fog, lights, regions and objects also go into a JSON file beside the "
                    "export."));
    /* A console's export is always merged, and reduced as its budget is. */
    const bool has_options = !is_for_console(exporter) && !patches;
    gtk_widget_set_visible(dialog->merge_row, has_options);
    gtk_widget_set_visible(dialog->reduce_row, has_options);
    gtk_widget_set_visible(dialog->atlas_row, has_options);
    gtk_widget_set_visible(dialog->lights_row, !patches);
    /* Atlases bring merging with them. */
    const bool packs = sc_exporter_can_pack(exporter);
    gtk_widget_set_sensitive(dialog->atlas_row, packs);
    if (packs && gtk_switch_get_active(dialog->atlas))
        gtk_switch_set_active(dialog->merge, TRUE);
    gtk_widget_set_sensitive(dialog->merge_row,
                             exporter->can_merge && !gtk_switch_get_active(dialog->atlas));
    gtk_widget_set_sensitive(dialog->reduce_row, !exporter->writes_brushes);
    gtk_widget_set_sensitive(dialog->lights_row, exporter->can_add_lights);
}

static void sc_export_dialog_init(ScExportDialog *dialog)
{
    sc_template_init(GTK_WIDGET(dialog));
    g_signal_connect_object(dialog->format, "notify::selected", G_CALLBACK(on_choice_changed),
                            dialog, G_CONNECT_SWAPPED);
    g_signal_connect_object(dialog->atlas, "notify::active", G_CALLBACK(on_choice_changed), dialog,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(dialog->scenario, "notify::selected", G_CALLBACK(on_choice_changed),
                            dialog, G_CONNECT_SWAPPED);
}

static void on_confirmed(ScWorkspace *workspace, const char *response, ScExportDialog *dialog)
{
    gtk_spin_button_update(dialog->light_error);
    gtk_spin_button_update(dialog->shape_error);
    const ScExporter *exporter = chosen_exporter(dialog);
    ScExportOptions options = {
        .target = exporter->target,
        .reduce = gtk_switch_get_active(dialog->reduce),
        .light_error = (float)gtk_spin_button_get_value(dialog->light_error),
        .shape_error = (float)gtk_spin_button_get_value(dialog->shape_error),
        .merge = gtk_switch_get_active(dialog->merge),
        .atlas = gtk_switch_get_active(dialog->atlas),
        .punctual_lights = gtk_switch_get_active(dialog->lights),
        .scenario = sc_drop_down_scenario(dialog->scenario, sc_workspace_level(workspace))};
    if (is_for_console(exporter)) {
        options.reduce = false;
        options.shape_error = 0;
    }
    dialog->chosen(workspace, exporter, options);
}

void sc_ask_how_to_export(ScWorkspace *workspace, ScExportChosenFunc chosen)
{
    ScExportOptions options;
    g_autofree char *last = sc_export_recall(workspace, &options);
    sc_reduce_bar_fill_options(workspace, &options);
    ScExportDialog *dialog = g_object_new(sc_export_dialog_get_type(), "transient-for",
                                          sc_workspace_window(workspace), NULL);
    dialog->chosen = chosen;
    GtkStringList *names = GTK_STRING_LIST(gtk_drop_down_get_model(dialog->format));
    dialog->patcher = sc_exporter_of_original(sc_workspace_level(workspace));
    const ScExporter *usual =
        last != NULL ? sc_exporter_for(last, options.target) : dialog->patcher;
    for (guint i = 0; exporter_at(dialog, i) != NULL; i++) {
        gtk_string_list_append(names, _(exporter_at(dialog, i)->name));
        if (exporter_at(dialog, i) == usual)
            gtk_drop_down_set_selected(dialog->format, i);
    }
    const ScLevel *level = sc_workspace_level(workspace);
    sc_drop_down_prepare(dialog->scenario);
    sc_drop_down_show_scenarios(dialog->scenario, level, options.scenario);
    gtk_widget_set_visible(dialog->scenario_row, sc_level_count(level, SC_KIND_SCENARIO) > 0);
    gtk_switch_set_active(dialog->merge, options.merge);
    gtk_switch_set_active(dialog->atlas, options.atlas);
    gtk_switch_set_active(dialog->reduce, options.reduce);
    gtk_spin_button_set_value(dialog->light_error,
                              options.reduce ? options.light_error : SC_DEFAULT_LIGHT_ERROR);
    gtk_spin_button_set_value(dialog->shape_error, options.shape_error);
    gtk_switch_set_active(dialog->lights, options.punctual_lights);
    dialog->workspace = workspace;
    on_choice_changed(dialog);
    g_signal_connect_object(dialog, "response::export", G_CALLBACK(on_confirmed), workspace,
                            G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}
