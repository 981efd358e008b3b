#include "app/files/height-map-dialog.h"

#include "app/files/level-switch.h"
#include "app/widgets/template.h"
#include "app/workspace/job.h"
#include "editor/edits/merge.h"
#include "editor/exchange/height-map.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(ScHeightMapDialog, sc_height_map_dialog, SC, HEIGHT_MAP_DIALOG,
                     AdwMessageDialog)

struct _ScHeightMapDialog {
    AdwMessageDialog parent;
    GtkSpinButton *height;
    GtkSwitch *add;
    ScWorkspace *workspace;
    char *path;
};

G_DEFINE_FINAL_TYPE(ScHeightMapDialog, sc_height_map_dialog, ADW_TYPE_MESSAGE_DIALOG)

typedef struct {
    ScJob job;
    char *path;
    float height;
    ScLevel *level;
} HeightMapJob;

static bool work(ScJob *job, GError **error)
{
    HeightMapJob *import = (HeightMapJob *)job;
    import->level = sc_height_map_import(import->path, import->height, job->progress, error);
    return import->level != NULL;
}

static void open_as_level(ScJob *job)
{
    ScLevel *level = g_steal_pointer(&((HeightMapJob *)job)->level);
    sc_switch_level(job->workspace, (ScPendingLevel){level, .modified = true, .bake = true});
}

static void add_to_level(ScJob *job)
{
    ScLevel *source = ((HeightMapJob *)job)->level;
    /* That record speaks of the level that the map would have become. */
    sc_record_unref(
        sc_level_swap(source, sc_record_key(sc_level_at(source, SC_KIND_IMPORT, 0)), NULL));
    ScDocument *document = sc_workspace_document(job->workspace);
    sc_toolbox_cancel(sc_workspace_toolbox(job->workspace));
    sc_document_commit(document, sc_document_transaction(document));
    ScEdit *edit = sc_workspace_edit(job->workspace, _("Import Height Map"));
    g_array_unref(sc_edit_merge(edit, source, 0));
    sc_document_apply_later(document, edit);
}

static void clear(ScJob *job)
{
    g_free(((HeightMapJob *)job)->path);
    sc_level_free(((HeightMapJob *)job)->level);
}

#define FAILURE N_("The Height Map Could Not Be Imported")

static const ScJobType opening_type = {sizeof(HeightMapJob),    SC_JOB_FOR_WINDOW,  .work = work,
                                       .finish = open_as_level, .failure = FAILURE, .clear = clear};
static const ScJobType adding_type = {sizeof(HeightMapJob),   SC_JOB_FOR_LEVEL,   .work = work,
                                      .finish = add_to_level, .failure = FAILURE, .clear = clear};

static void on_import(ScHeightMapDialog *dialog)
{
    gtk_spin_button_update(dialog->height);
    HeightMapJob *import = (HeightMapJob *)sc_job_new(
        gtk_switch_get_active(dialog->add) ? &adding_type : &opening_type, dialog->workspace);
    import->path = g_strdup(dialog->path);
    import->height = (float)gtk_spin_button_get_value(dialog->height);
    g_autofree char *name = g_filename_display_basename(dialog->path);
    sc_job_start(&import->job, g_strdup_printf(_("Importing “%s”"), name));
}

static void finalize(GObject *object)
{
    g_free(SC_HEIGHT_MAP_DIALOG(object)->path);
    G_OBJECT_CLASS(sc_height_map_dialog_parent_class)->finalize(object);
}

static void sc_height_map_dialog_class_init(ScHeightMapDialogClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    sc_template_set(GTK_WIDGET_CLASS(klass), "height-map-dialog");
    SC_TEMPLATE_CHILDREN(klass, ScHeightMapDialog, height, add);
}

static void sc_height_map_dialog_init(ScHeightMapDialog *dialog)
{
    sc_template_init(GTK_WIDGET(dialog));
    gtk_spin_button_set_value(dialog->height, SC_DEFAULT_HEIGHT_MAP_HEIGHT);
    g_signal_connect(dialog, "response::import", G_CALLBACK(on_import), NULL);
}

void sc_import_height_map(ScWorkspace *workspace, const char *path)
{
    ScHeightMapDialog *dialog = g_object_new(sc_height_map_dialog_get_type(), "transient-for",
                                             sc_workspace_window(workspace), NULL);
    dialog->workspace = workspace;
    dialog->path = g_strdup(path);
    g_autofree char *name = g_filename_display_basename(path);
    adw_message_dialog_format_heading(ADW_MESSAGE_DIALOG(dialog), _("Import “%s”"), name);
    gtk_window_present(GTK_WINDOW(dialog));
}
