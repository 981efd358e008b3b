#include "app/files/importing.h"

#include "app/baking.h"
#include "app/files/import-dialog.h"
#include "app/files/leaving.h"
#include "app/job.h"
#include "editor/edits/level-settings.h"
#include "editor/edits/merge.h"
#include "model/level-query.h"

#include <glib/gi18n.h>

#define FIRST_CHOICES ((ScImportChoices){.cell_size = 1})

typedef struct {
    ScJob job;
    char *path;
    bool chosen; /* false on the first reading */
    ScImportChoices choices;
    ScImport *import;
} ImportJob;

/* A first reading, while the dialog is up. */
typedef struct {
    ScWorkspace *workspace;
    char *path;
    ScImport *import;
} Reading;

static void start(ScWorkspace *workspace, const char *path, const ScImportChoices *choices);

static void add_to_level(ScWorkspace *workspace, const ScLevel *scene, bool bake)
{
    ScEdit *edit = sc_document_edit(workspace->document, _("Import Scene"));
    g_autoptr(GArray) added = sc_edit_merge(edit, scene, SC_PLACED_KINDS);
    sc_edit_grow_grid(edit, sc_level_bounds(scene));
    sc_toolbox_cancel(workspace->toolbox);
    g_autoptr(GError) error = NULL;
    if (!sc_document_apply(workspace->document, edit, &error)) {
        sc_workspace_alert(workspace, _("The Scene Could Not Be Imported"), error->message);
        return;
    }
    sc_selection_change(sc_document_selection(workspace->document), SC_SELECT_REPLACE,
                        (const ScKey *)added->data, added->len);
    gtk_widget_activate_action(GTK_WIDGET(workspace->window), "win.frame-selection", NULL);
    if (bake)
        sc_start_bake(workspace);
}

static void deliver(ScWorkspace *workspace, ScImport *import, const ScImportChoices *choices)
{
    if (choices->add)
        add_to_level(workspace, import->level, choices->bake);
    else
        sc_leave_level(workspace, (ScArrival){.level = g_steal_pointer(&import->level),
                                              .modified = true,
                                              .bake = choices->bake});
}

static void on_answered(ScImportDialog *dialog, const char *response, Reading *reading)
{
    const ScImportChoices choices = sc_import_dialog_choices(dialog);
    const bool as_read =
        choices.cell_size == FIRST_CHOICES.cell_size && choices.max_edge == FIRST_CHOICES.max_edge;
    if (g_str_equal(response, "import") && as_read)
        deliver(reading->workspace, reading->import, &choices);
    else if (g_str_equal(response, "import"))
        start(reading->workspace, reading->path, &choices);
    sc_import_free(reading->import);
    g_free(reading->path);
    g_free(reading);
}

static bool work(ScJob *job, GError **error)
{
    ImportJob *importing = (ImportJob *)job;
    const ScImportOptions options = {importing->choices.cell_size, importing->choices.max_edge};
    importing->import = sc_import(importing->path, &options, job->progress, error);
    return importing->import != NULL;
}

static void finish(ScJob *job)
{
    ImportJob *importing = (ImportJob *)job;
    ScWorkspace *workspace = job->workspace;
    if (importing->chosen) {
        deliver(workspace, importing->import, &importing->choices);
        return;
    }
    const float cell_size = sc_level_grid(sc_workspace_level(workspace))->metres_per_cell;
    ScImportDialog *dialog =
        sc_import_dialog_new(workspace->window, importing->path, importing->import, cell_size);
    Reading *reading = g_new(Reading, 1);
    *reading = (Reading){workspace, g_strdup(importing->path), g_steal_pointer(&importing->import)};
    g_signal_connect(dialog, "response", G_CALLBACK(on_answered), reading);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void clear(ScJob *job)
{
    ImportJob *importing = (ImportJob *)job;
    g_clear_pointer(&importing->import, sc_import_free);
    g_free(importing->path);
}

static const ScJobType import_type = {
    sizeof(ImportJob), SC_JOB_FOR_WINDOW, .work = work,
    .finish = finish,  .clear = clear,    .failure = N_("The Scene Could Not Be Imported"),
};

static void start(ScWorkspace *workspace, const char *path, const ScImportChoices *choices)
{
    ImportJob *importing = (ImportJob *)sc_job_new(&import_type, workspace);
    importing->path = g_strdup(path);
    importing->chosen = choices != NULL;
    importing->choices = choices != NULL ? *choices : FIRST_CHOICES;
    g_autofree char *name = g_filename_display_basename(path);
    sc_job_start(&importing->job, g_strdup_printf(_("Importing “%s”"), name));
}

void sc_import_scene(ScWorkspace *workspace, const char *const *paths)
{
    start(workspace, paths[0], NULL);
}
