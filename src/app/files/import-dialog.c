#include "app/files/import-dialog.h"

#include "model/level-query.h"

#include <glib/gi18n.h>

struct _ScImportDialog {
    AdwMessageDialog parent;
    AdwActionRow *cell_row;
    GtkSpinButton *cell_size, *max_edge;
    GtkSwitch *subdivide, *add, *bake;
    AdwExpanderRow *warnings_row;
    GtkLabel *warnings;
    float width;
    float level_cell_size;
    bool proposed;
};

G_DEFINE_FINAL_TYPE(ScImportDialog, sc_import_dialog, ADW_TYPE_MESSAGE_DIALOG)

static void show_width(ScImportDialog *dialog)
{
    const double cells = dialog->width / gtk_spin_button_get_value(dialog->cell_size);
    g_autofree char *text =
        g_strdup_printf(_("The scene’s units in one cell; this makes it %'.0f cells wide"), cells);
    adw_action_row_set_subtitle(dialog->cell_row, text);
}

static void on_add_switched(ScImportDialog *dialog)
{
    if (gtk_switch_get_active(dialog->add) && !dialog->proposed)
        gtk_spin_button_set_value(dialog->cell_size, dialog->level_cell_size);
}

static gboolean show_shortest(GtkSpinButton *button)
{
    g_autofree char *text = g_strdup_printf("%g", gtk_spin_button_get_value(button));
    gtk_editable_set_text(GTK_EDITABLE(button), text);
    return TRUE;
}

static void sc_import_dialog_class_init(ScImportDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/app/sconce/Sconce/ui/import-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, ScImportDialog, cell_row);
    gtk_widget_class_bind_template_child(widget_class, ScImportDialog, cell_size);
    gtk_widget_class_bind_template_child(widget_class, ScImportDialog, max_edge);
    gtk_widget_class_bind_template_child(widget_class, ScImportDialog, subdivide);
    gtk_widget_class_bind_template_child(widget_class, ScImportDialog, add);
    gtk_widget_class_bind_template_child(widget_class, ScImportDialog, bake);
    gtk_widget_class_bind_template_child(widget_class, ScImportDialog, warnings_row);
    gtk_widget_class_bind_template_child(widget_class, ScImportDialog, warnings);
    gtk_widget_class_bind_template_callback(widget_class, show_width);
    gtk_widget_class_bind_template_callback(widget_class, show_shortest);
    gtk_widget_class_bind_template_callback(widget_class, on_add_switched);
}

static void sc_import_dialog_init(ScImportDialog *dialog)
{
    gtk_widget_init_template(GTK_WIDGET(dialog));
}

static void show_warnings(ScImportDialog *dialog, GStrv warnings)
{
    const guint count = g_strv_length(warnings);
    g_autofree char *title = g_strdup_printf(ngettext("%u warning", "%u warnings", count), count);
    g_autofree char *text = g_strjoinv("\n\n", warnings);
    adw_preferences_row_set_title(ADW_PREFERENCES_ROW(dialog->warnings_row), title);
    gtk_label_set_text(dialog->warnings, text);
    gtk_widget_set_visible(GTK_WIDGET(dialog->warnings_row), count > 0);
}

static void show_facts(ScImportDialog *dialog, const ScImport *import)
{
    g_autoptr(GString) body = g_string_new(NULL);
    g_string_printf(body, _("%'zu triangles, %'.4g units wide."),
                    sc_level_counts(import->level).triangles, import->width);
    if (dialog->proposed) {
        g_string_append_c(body, ' ');
        g_string_append_printf(body,
                               _("That does not look like metres, so a cell size of %g is "
                                 "proposed."),
                               import->proposed_cell_size);
    }
    adw_message_dialog_set_body(ADW_MESSAGE_DIALOG(dialog), body->str);
}

ScImportDialog *sc_import_dialog_new(GtkWindow *parent, const char *path, const ScImport *import,
                                     float level_cell_size)
{
    ScImportDialog *dialog = g_object_new(SC_TYPE_IMPORT_DIALOG, "transient-for", parent, NULL);
    dialog->width = import->width;
    dialog->level_cell_size = level_cell_size;
    dialog->proposed = import->proposed_cell_size > 0;
    g_autofree char *name = g_filename_display_basename(path);
    adw_message_dialog_format_heading(ADW_MESSAGE_DIALOG(dialog), _("Import “%s”"), name);
    if (dialog->proposed)
        gtk_spin_button_set_value(dialog->cell_size, import->proposed_cell_size);
    show_facts(dialog, import);
    show_width(dialog);
    show_warnings(dialog, import->warnings);
    return dialog;
}

ScImportChoices sc_import_dialog_choices(const ScImportDialog *dialog)
{
    gtk_spin_button_update(dialog->cell_size);
    gtk_spin_button_update(dialog->max_edge);
    const bool subdivide = gtk_switch_get_active(dialog->subdivide);
    return (ScImportChoices){
        .cell_size = gtk_spin_button_get_value(dialog->cell_size),
        .max_edge = subdivide ? gtk_spin_button_get_value(dialog->max_edge) : 0,
        .add = gtk_switch_get_active(dialog->add),
        .bake = gtk_switch_get_active(dialog->bake),
    };
}
