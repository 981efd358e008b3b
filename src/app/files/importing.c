#include "app/files/importing.h"

#include "app/baking.h"
#include "app/files/import-dialog.h"
#include "app/files/leaving.h"
#include "app/job.h"
#include "editor/edits/level-settings.h"
#include "editor/edits/merge.h"
#include "model/level-query.h"

#include <glib/gi18n.h>

/* One reading of a file, in a job and then while the dialog is up. */
typedef struct {
    ScWorkspace *workspace;
    char *path;
    char *textures; /* what `choices` points to */
    ScImportChoices choices;
    GStrv shown; /* the warnings that the user has seen; NULL on the first reading */
    ScImport *import;
} Reading;

typedef struct {
    ScJob job;
    Reading *reading;
} ImportJob;

static void start(ScWorkspace *workspace, const char *path, const ScImportChoices *choices,
                  GStrv shown);

static void free_reading(Reading *reading)
{
    sc_import_free(reading->import);
    g_strfreev(reading->shown);
    g_free(reading->textures);
    g_free(reading->path);
    g_free(reading);
}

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
    const ScImportOptions *read = &reading->choices.options;
    const bool as_read = choices.options.cell_size == read->cell_size &&
                         choices.options.max_edge == read->max_edge &&
                         g_strcmp0(choices.options.textures, read->textures) == 0;
    if (g_str_equal(response, "import") && as_read)
        deliver(reading->workspace, reading->import, &choices);
    else if (g_str_equal(response, "import"))
        start(reading->workspace, reading->path, &choices, reading->import->warnings);
    free_reading(reading);
}

static bool work(ScJob *job, GError **error)
{
    Reading *reading = ((ImportJob *)job)->reading;
    reading->import = sc_import(reading->path, &reading->choices.options, job->progress, error);
    return reading->import != NULL;
}

static bool has_new_warnings(const Reading *reading)
{
    for (GStrv warning = reading->import->warnings; *warning != NULL; warning++) {
        if (!g_strv_contains((const char *const *)reading->shown, *warning))
            return true;
    }
    return false;
}

static void finish(ScJob *job)
{
    ImportJob *importing = (ImportJob *)job;
    Reading *reading = importing->reading;
    ScWorkspace *workspace = job->workspace;
    const bool chosen = reading->shown != NULL;
    if (chosen && !has_new_warnings(reading)) {
        deliver(workspace, reading->import, &reading->choices);
        return;
    }
    reading->choices.bake &= chosen || !reading->import->lit;
    const float cell_size = sc_level_grid(sc_workspace_level(workspace))->metres_per_cell;
    ScImportDialog *dialog = sc_import_dialog_new(workspace->window, reading->path, reading->import,
                                                  &reading->choices, cell_size, chosen);
    importing->reading = NULL;
    g_signal_connect(dialog, "response", G_CALLBACK(on_answered), reading);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void clear(ScJob *job)
{
    g_clear_pointer(&((ImportJob *)job)->reading, free_reading);
}

/* What is to be added to the open level must not land in one that is opened meanwhile. */
static const ScJobType adding_type = {
    sizeof(ImportJob), SC_JOB_FOR_LEVEL, .work = work,
    .finish = finish,  .clear = clear,   .failure = N_("The Scene Could Not Be Imported"),
};

static const ScJobType import_type = {
    sizeof(ImportJob), SC_JOB_FOR_WINDOW, .work = work,
    .finish = finish,  .clear = clear,    .failure = N_("The Scene Could Not Be Imported"),
};

static void start(ScWorkspace *workspace, const char *path, const ScImportChoices *choices,
                  GStrv shown)
{
    Reading *reading = g_new(Reading, 1);
    *reading = (Reading){workspace, g_strdup(path), g_strdup(choices->options.textures), *choices,
                         g_strdupv(shown)};
    reading->choices.options.textures = reading->textures;
    ImportJob *importing =
        (ImportJob *)sc_job_new(choices->add ? &adding_type : &import_type, workspace);
    importing->reading = reading;
    g_autofree char *name = g_filename_display_basename(path);
    sc_job_start(&importing->job, g_strdup_printf(_("Importing “%s”"), name));
}

void sc_import_scene(ScWorkspace *workspace, const char *const *paths)
{
    start(workspace, paths[0], &(ScImportChoices){sc_import_defaults(paths[0]), .bake = true},
          NULL);
}
