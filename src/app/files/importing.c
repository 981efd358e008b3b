#include "app/files/importing.h"

#include "app/files/height-map-dialog.h"
#include "app/files/import-dialog.h"
#include "app/files/level-switch.h"
#include "app/files/warnings.h"
#include "app/lighting/baking.h"
#include "app/workspace/job.h"
#include "editor/edits/classes.h"
#include "editor/edits/level-settings.h"
#include "editor/edits/merge.h"
#include "editor/edits/targets.h"
#include "editor/exchange/height-map.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

/* One reading of a file, in a job and then while the dialog is up. */
typedef struct {
    ScWorkspace *workspace;
    char *path;
    ScImportChoices choices;
    char *textures, *color_layer; /* these three are what `choices` points to */
    GStrv allowed;
    GStrv shown; /* the warnings that the user has seen; NULL on the first reading */
    ScImport *import;
    GStrv refused; /* files that it would have read */
    char *failure; /* why there is no import without them */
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
    g_strfreev(reading->refused);
    g_strfreev(reading->allowed);
    g_free(reading->failure);
    g_free(reading->color_layer);
    g_free(reading->textures);
    g_free(reading->path);
    g_free(reading);
}

static void add_to_level(ScWorkspace *workspace, const ScLevel *scene, bool bake)
{
    ScEdit *edit = sc_workspace_edit(workspace, _("Import Scene"));
    g_autoptr(GArray) added = sc_edit_merge(edit, scene, SC_NODE_KINDS);
    sc_edit_add_missing_classes(edit, scene);
    sc_edit_separate_links(edit, added, SC_NO_ID);
    for (guint i = added->len; i-- > 0;) {
        const ScKinds selected = SC_PLACED_KINDS | SC_KIND_BIT(SC_KIND_GROUP);
        if (!(SC_KIND_BIT(g_array_index(added, ScKey, i).kind) & selected))
            g_array_remove_index(added, i);
    }
    sc_toolbox_cancel(sc_workspace_toolbox(workspace));
    g_autoptr(GError) error = NULL;
    if (!sc_document_apply(sc_workspace_document(workspace), edit, &error)) {
        sc_workspace_alert(workspace, _("The Scene Could Not Be Imported"), error->message);
        return;
    }
    g_autoptr(GArray) outermost = sc_level_without_members(sc_workspace_level(workspace),
                                                           (const ScKey *)added->data, added->len);
    /* A scene is added outside every group. */
    sc_document_set_open_group(sc_workspace_document(workspace), SC_NO_ID);
    sc_selection_change(sc_workspace_selection(workspace), SC_SELECT_REPLACE,
                        (const ScKey *)outermost->data, outermost->len);
    gtk_widget_activate_action(GTK_WIDGET(sc_workspace_window(workspace)), "win.frame-selection",
                               NULL);
    if (bake && !sc_baking_chosen(workspace, SC_BAKE_LIVE))
        sc_start_bake(workspace);
}

static void deliver(ScWorkspace *workspace, ScImport *import, const ScImportChoices *choices)
{
    if (choices->add)
        add_to_level(workspace, import->level, choices->bake);
    else
        sc_switch_level(workspace, (ScPendingLevel){.level = g_steal_pointer(&import->level),
                                                    .modified = true,
                                                    .bake = choices->bake});
}

static void on_answered(ScImportDialog *dialog, const char *response, Reading *reading)
{
    ScImportChoices choices = sc_import_dialog_choices(dialog);
    const ScImportOptions *read = &reading->choices.options;
    choices.options.allowed = read->allowed;
    const bool as_read = choices.options.cell_size == reading->import->cell_size &&
                         g_strcmp0(choices.options.color_layer, read->color_layer) == 0 &&
                         choices.options.max_edge == read->max_edge &&
                         choices.options.editable == read->editable &&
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
    reading->import = sc_import_or_refusals(reading->path, &reading->choices.options, job->progress,
                                            &reading->refused, error);
    if (reading->import != NULL)
        reading->refused = g_strdupv(reading->import->refused);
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

/* Takes over `reading`. */
static void go_on(Reading *reading)
{
    ScWorkspace *workspace = reading->workspace;
    const bool chosen = reading->shown != NULL;
    if (reading->import == NULL) {
        sc_workspace_alert(workspace, _("The Scene Could Not Be Imported"), reading->failure);
    } else if (chosen && !has_new_warnings(reading)) {
        deliver(workspace, reading->import, &reading->choices);
    } else {
        reading->choices.bake &= chosen || !reading->import->lit;
        const float cell_size = sc_level_grid(sc_workspace_level(workspace))->metres_per_cell;
        ScImportDialog *dialog =
            sc_import_dialog_new(sc_workspace_window(workspace), reading->path, reading->import,
                                 &reading->choices, cell_size, chosen);
        g_signal_connect(dialog, "response", G_CALLBACK(on_answered), reading);
        gtk_window_present(GTK_WINDOW(dialog));
        return;
    }
    free_reading(reading);
}

static void on_allow_answered(GObject *dialog, const char *response, Reading *reading)
{
    if (!g_str_equal(response, "allow")) {
        go_on(reading);
        return;
    }
    g_auto(GStrv) allowed =
        sc_import_allow_more(reading->choices.options.allowed, reading->refused);
    reading->choices.options.allowed = (const char *const *)allowed;
    start(reading->workspace, reading->path, &reading->choices, reading->shown);
    free_reading(reading);
}

static void finish(ScJob *job)
{
    Reading *reading = g_steal_pointer(&((ImportJob *)job)->reading);
    if (reading->shown == NULL && reading->refused[0] != NULL)
        g_signal_connect(sc_ask_to_allow(job->workspace, reading->refused), "response",
                         G_CALLBACK(on_allow_answered), reading);
    else
        go_on(reading);
}

static void fail(ScJob *job, const GError *error)
{
    ((ImportJob *)job)->reading->failure = g_strdup(error->message);
    finish(job);
}

static void clear(ScJob *job)
{
    g_clear_pointer(&((ImportJob *)job)->reading, free_reading);
}

/* What is to be added to the open level must not land in one that is opened meanwhile. */
static const ScJobType adding_type = {
    sizeof(ImportJob), SC_JOB_FOR_LEVEL, .work = work,
    .finish = finish,  .fail = fail,     .clear = clear,
};

static const ScJobType import_type = {
    sizeof(ImportJob), SC_JOB_FOR_WINDOW, .work = work,
    .finish = finish,  .fail = fail,      .clear = clear,
};

static void start(ScWorkspace *workspace, const char *path, const ScImportChoices *choices,
                  GStrv shown)
{
    Reading *reading = g_new(Reading, 1);
    const ScImportOptions *options = &choices->options;
    *reading = (Reading){workspace,
                         g_strdup(path),
                         *choices,
                         g_strdup(options->textures),
                         g_strdup(options->color_layer),
                         g_strdupv((GStrv)options->allowed),
                         g_strdupv(shown)};
    reading->choices.options.color_layer = reading->color_layer;
    reading->choices.options.allowed = (const char *const *)reading->allowed;
    reading->choices.options.textures = reading->textures;
    ImportJob *importing =
        (ImportJob *)sc_job_new(choices->add ? &adding_type : &import_type, workspace);
    importing->reading = reading;
    g_autofree char *name = g_filename_display_basename(path);
    sc_job_start(&importing->job, g_strdup_printf(_("Importing “%s”"), name));
}

void sc_import_scene(ScWorkspace *workspace, const char *const *paths)
{
    if (sc_is_height_map(paths[0]))
        sc_import_height_map(workspace, paths[0]);
    else
        start(workspace, paths[0], &(ScImportChoices){sc_import_defaults(paths[0]), .bake = true},
              NULL);
}
