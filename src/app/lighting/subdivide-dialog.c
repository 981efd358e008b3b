#include "app/lighting/subdivide-dialog.h"

#include "app/lighting/subdividing.h"
#include "app/widgets/template.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

#define BUDGET_STEP 1000

G_DECLARE_FINAL_TYPE(ScSubdivideDialog, sc_subdivide_dialog, SC, SUBDIVIDE_DIALOG, AdwMessageDialog)

struct _ScSubdivideDialog {
    AdwMessageDialog parent;
    AdwActionRow *budget_row;
    GtkWidget *selection_row;
    GtkSpinButton *budget, *finest;
    GtkSwitch *along_shadows, *selection_only;
};

G_DEFINE_FINAL_TYPE(ScSubdivideDialog, sc_subdivide_dialog, ADW_TYPE_MESSAGE_DIALOG)

static void sc_subdivide_dialog_class_init(ScSubdivideDialogClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "subdivide-dialog");
    SC_TEMPLATE_CHILDREN(klass, ScSubdivideDialog, budget_row, selection_row, budget, finest,
                         along_shadows, selection_only);
}

static void sc_subdivide_dialog_init(ScSubdivideDialog *dialog)
{
    sc_template_init(GTK_WIDGET(dialog));
    gtk_spin_button_set_range(dialog->budget, 0, SC_MAX_ADDED_TRIANGLES);
    gtk_spin_button_set_increments(dialog->budget, BUDGET_STEP, BUDGET_STEP);
    const ScProperty *edge = sc_record_property(SC_KIND_SETTINGS, "subdivide_edge");
    gtk_spin_button_set_range(dialog->finest, edge->min, edge->max);
    gtk_spin_button_set_increments(dialog->finest, edge->min, 1);
    /* So that Enter subdivides. */
    g_object_set(gtk_editable_get_delegate(GTK_EDITABLE(dialog->budget)), "activates-default", TRUE,
                 NULL);
    g_object_set(gtk_editable_get_delegate(GTK_EDITABLE(dialog->finest)), "activates-default", TRUE,
                 NULL);
}

static void on_confirmed(ScWorkspace *workspace, const char *response, ScSubdivideDialog *dialog)
{
    gtk_spin_button_update(dialog->budget);
    gtk_spin_button_update(dialog->finest);
    ScSubdivideOptions options = {gtk_spin_button_get_value_as_int(dialog->budget),
                                  (float)gtk_spin_button_get_value(dialog->finest),
                                  .along_shadows = gtk_switch_get_active(dialog->along_shadows)};
    if (g_str_equal(response, "remove"))
        options.budget = 0;
    g_autoptr(GArray) tiles = sc_workspace_selected_tiles(workspace);
    if (gtk_switch_get_active(dialog->selection_only)) {
        options.keys = (const ScKey *)tiles->data;
        options.key_count = tiles->len;
    }
    sc_start_subdividing(workspace, &options);
}

void sc_ask_to_subdivide(ScWorkspace *workspace)
{
    const ScLevel *level = sc_workspace_level(workspace);
    const ScSubdivideOptions usual = sc_subdivide_default_options(level);
    g_autoptr(GArray) tiles = sc_workspace_selected_tiles(workspace);
    /* A cut stays selected after it is drawn, and has no triangles of its own. */
    bool selected = false;
    for (guint i = 0; i < tiles->len && !selected; i++)
        selected = sc_level_mesh_of(level, sc_level_find(level, g_array_index(tiles, ScKey, i)))
                       ->data.triangle_count > 0;
    const size_t added = sc_level_added_triangles(level);
    g_autofree char *count = g_strdup_printf(_("The level has %'zu, and %'zu are added now"),
                                             sc_level_counts(level).triangles - added, added);
    ScSubdivideDialog *dialog = g_object_new(sc_subdivide_dialog_get_type(), "transient-for",
                                             sc_workspace_window(workspace), NULL);
    adw_action_row_set_subtitle(dialog->budget_row, count);
    gtk_spin_button_set_value(dialog->budget, (double)usual.budget);
    gtk_spin_button_set_value(dialog->finest, usual.finest);
    gtk_switch_set_active(dialog->along_shadows, usual.along_shadows);
    gtk_widget_set_sensitive(dialog->selection_row, selected);
    adw_message_dialog_set_response_enabled(&dialog->parent, "remove", added > 0);
    gtk_switch_set_active(dialog->selection_only, selected);
    g_signal_connect_object(dialog, "response::subdivide", G_CALLBACK(on_confirmed), workspace,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(dialog, "response::remove", G_CALLBACK(on_confirmed), workspace,
                            G_CONNECT_SWAPPED);
    sc_workspace_close_with_level(workspace, GTK_WINDOW(dialog));
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(GTK_WIDGET(dialog->budget));
}
