#include "app/files/import-dialog.h"

#include "app/files/chooser.h"
#include "app/widgets/template.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

#define REPORT_HEIGHT 300

struct _ScImportDialog {
    AdwMessageDialog parent;
    AdwActionRow *cell_row, *textures_row, *layer_row;
    GtkDropDown *color_layer;
    GtkWidget *subdivide_row, *add_row, *bake_row;
    GtkScrolledWindow *warnings_scroller;
    GtkWidget *choose_wad, *editable_row;
    GtkSpinButton *cell_size, *max_edge;
    GtkSwitch *subdivide, *editable, *add, *bake;
    AdwExpanderRow *warnings_row;
    GtkLabel *warnings;
    float width;
    float level_cell_size; /* in the file's units */
    bool proposed, map;
    char *folder; /* the scene's */
    char *textures;
};

G_DEFINE_FINAL_TYPE(ScImportDialog, sc_import_dialog, ADW_TYPE_MESSAGE_DIALOG)

static void show_width(ScImportDialog *dialog)
{
    const double cells = dialog->width / gtk_spin_button_get_value(dialog->cell_size);
    g_autofree char *text = g_strdup_printf(
        dialog->map ? _("In the map’s units, 32 to a metre; this makes it %'.0f cells wide")
                    : _("The scene’s units in one cell; this makes it %'.0f cells wide"),
        cells);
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

static void set_textures(ScImportDialog *dialog, const char *path)
{
    g_free(dialog->textures);
    dialog->textures = g_strdup(path);
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *markup = g_markup_escape_text(name, -1);
    adw_action_row_set_subtitle(dialog->textures_row, markup);
}

static void on_textures_chosen(GtkWindow *dialog, const char *path)
{
    set_textures(SC_IMPORT_DIALOG(dialog), path);
    adw_expander_row_set_subtitle(SC_IMPORT_DIALOG(dialog)->warnings_row,
                                  _("Import will look for missing textures again"));
}

static void choose_textures(ScImportDialog *dialog, GtkWidget *button)
{
    const bool wad = button == dialog->choose_wad;
    sc_choose_for_dialog(
        GTK_WINDOW(dialog), wad ? _("Choose a WAD") : _("Choose a Folder of Textures"),
        wad ? SC_FILES_WADS : SC_FILES_FOLDERS, dialog->folder, on_textures_chosen);
}

static void finalize(GObject *object)
{
    g_free(SC_IMPORT_DIALOG(object)->folder);
    g_free(SC_IMPORT_DIALOG(object)->textures);
    G_OBJECT_CLASS(sc_import_dialog_parent_class)->finalize(object);
}

static void sc_import_dialog_class_init(ScImportDialogClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    sc_template_set(GTK_WIDGET_CLASS(klass), "import-dialog");
    SC_TEMPLATE_CHILDREN(klass, ScImportDialog, cell_row, cell_size, max_edge, subdivide, add,
                         textures_row, layer_row, color_layer, choose_wad, bake, warnings_row,
                         warnings);
    SC_TEMPLATE_CHILDREN(klass, ScImportDialog, editable_row, editable, subdivide_row, add_row,
                         bake_row, warnings_scroller);
    SC_TEMPLATE_CALLBACKS(klass, show_width, choose_textures, show_shortest, on_add_switched);
}

static void sc_import_dialog_init(ScImportDialog *dialog)
{
    sc_template_init(GTK_WIDGET(dialog));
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

static void show_facts(ScImportDialog *dialog, const ScImport *import, bool again)
{
    g_autoptr(GString) body = g_string_new(NULL);
    const size_t triangles = sc_level_counts(import->level).triangles;
    g_string_printf(body,
                    ngettext("%'zu triangle, %'.4g units wide.",
                             "%'zu triangles, %'.4g units wide.", triangles),
                    triangles, import->width);
    if (again)
        g_string_append_printf(body, " %s", _("These options bring new warnings."));
    if (import->lit)
        g_string_append_printf(body, " %s", _("Its light is baked already."));
    if (dialog->proposed) {
        g_string_append_c(body, ' ');
        g_string_append_printf(
            body,
            dialog->map ? _("For a map of that size, a cell size of %g is proposed.")
                        : _("That does not look like metres, so a cell size of %g is proposed."),
            import->proposed_cell_size);
    }
    adw_message_dialog_set_body(ADW_MESSAGE_DIALOG(dialog), body->str);
}

static void show_color_layers(ScImportDialog *dialog, GStrv layers, const char *chosen)
{
    g_autoptr(GtkStringList) list = gtk_string_list_new((const char *const *)layers);
    gtk_drop_down_set_model(dialog->color_layer, G_LIST_MODEL(list));
    gtk_widget_set_visible(GTK_WIDGET(dialog->layer_row), layers[0] != NULL);
    for (guint i = 0; layers[i] != NULL; i++) {
        if (g_strcmp0(layers[i], chosen) == 0)
            gtk_drop_down_set_selected(dialog->color_layer, i);
    }
}

/* NULL for the first. */
static const char *chosen_color_layer(const ScImportDialog *dialog)
{
    GtkStringObject *item = gtk_drop_down_get_selected_item(dialog->color_layer);
    return item != NULL && gtk_drop_down_get_selected(dialog->color_layer) > 0
               ? gtk_string_object_get_string(item)
               : NULL;
}

static void show_choices(ScImportDialog *dialog, const ScImport *import,
                         const ScImportChoices *choices)
{
    show_color_layers(dialog, import->color_layers, choices->options.color_layer);
    gtk_switch_set_active(dialog->editable, choices->options.editable);
    gtk_switch_set_active(dialog->add, choices->add);
    gtk_switch_set_active(dialog->bake, choices->bake);
    gtk_switch_set_active(dialog->subdivide, choices->options.max_edge > 0);
    gtk_spin_button_set_value(dialog->cell_size, import->cell_size);
    if (choices->options.max_edge > 0)
        gtk_spin_button_set_value(dialog->max_edge, choices->options.max_edge);
    if (choices->options.textures != NULL)
        set_textures(dialog, choices->options.textures);
}

/* A game's own level is taken as it is, which leaves only the report. */
static void show_only_warnings(ScImportDialog *dialog)
{
    GtkWidget *const rows[] = {GTK_WIDGET(dialog->cell_row), GTK_WIDGET(dialog->textures_row),
                               dialog->subdivide_row, dialog->add_row, dialog->bake_row};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        gtk_widget_set_visible(rows[i], FALSE);
    gtk_scrolled_window_set_min_content_height(dialog->warnings_scroller, REPORT_HEIGHT);
    adw_expander_row_set_expanded(dialog->warnings_row, TRUE);
}

ScImportDialog *sc_import_dialog_new(GtkWindow *parent, const char *path, const ScImport *import,
                                     const ScImportChoices *choices, float level_cell_size,
                                     bool again)
{
    ScImportDialog *dialog = g_object_new(SC_TYPE_IMPORT_DIALOG, "transient-for", parent, NULL);
    dialog->width = import->width;
    dialog->level_cell_size = level_cell_size * sc_import_units_per_metre(path);
    dialog->map = sc_import_is_map(path);
    dialog->proposed = import->proposed_cell_size > 0 && !again;
    dialog->folder = g_path_get_dirname(path);
    g_autofree char *name = g_filename_display_basename(path);
    adw_message_dialog_format_heading(ADW_MESSAGE_DIALOG(dialog), _("Import “%s”"), name);
    gtk_widget_set_visible(dialog->choose_wad, dialog->map);
    gtk_widget_set_visible(dialog->editable_row, dialog->map);
    show_choices(dialog, import, choices);
    if (dialog->proposed)
        gtk_spin_button_set_value(dialog->cell_size, import->proposed_cell_size);
    show_facts(dialog, import, again);
    show_width(dialog);
    show_warnings(dialog, import->warnings);
    adw_expander_row_set_expanded(dialog->warnings_row, again);
    if (sc_import_is_game_level(path))
        show_only_warnings(dialog);
    return dialog;
}

ScImportChoices sc_import_dialog_choices(const ScImportDialog *dialog)
{
    gtk_spin_button_update(dialog->cell_size);
    gtk_spin_button_update(dialog->max_edge);
    const bool subdivide = gtk_switch_get_active(dialog->subdivide);
    return (ScImportChoices){
        .options.cell_size = gtk_spin_button_get_value(dialog->cell_size),
        .options.max_edge = subdivide ? gtk_spin_button_get_value(dialog->max_edge) : 0,
        .options.textures = dialog->textures,
        .options.color_layer = chosen_color_layer(dialog),
        .options.editable = gtk_switch_get_active(dialog->editable),
        .add = gtk_switch_get_active(dialog->add),
        .bake = gtk_switch_get_active(dialog->bake),
    };
}
