#include "app/files/pieces.h"

#include "app/files/kit-dialog.h"
#include "app/files/warnings.h"
#include "app/workspace/job.h"
#include "editor/edits/merge.h"
#include "editor/edits/prefabs.h"
#include "editor/exchange/import.h"
#include "editor/exchange/kit-scale.h"

#include <glib/gi18n.h>

#define SAME_SCALE 1e-5F

/* One reading of a kit, in a job and then while a question about it is up. */
typedef struct {
    ScWorkspace *workspace;
    GStrv paths, allowed;
    float cell_size; /* of the level */
    float scale;
    bool scale_chosen;
    ScKit *kit;
} Reading;

typedef struct {
    ScJob job;
    Reading *reading;
} PiecesJob;

static void start(Reading *reading);

static void free_reading(Reading *reading)
{
    g_clear_pointer(&reading->kit, sc_kit_free);
    g_strfreev(reading->allowed);
    g_strfreev(reading->paths);
    g_free(reading);
}

static bool work(ScJob *job, GError **error)
{
    Reading *reading = ((PiecesJob *)job)->reading;
    reading->kit =
        sc_kit_read((const char *const *)reading->paths, (const char *const *)reading->allowed,
                    reading->cell_size / reading->scale, job->progress, error);
    return reading->kit != NULL;
}

static bool add_all(ScDocument *document, const ScKit *kit, GError **error)
{
    const ScTransaction transaction = sc_document_begin(document, _("Add Pieces"));
    ScEdit *edit = sc_document_edit(document, _("Add Pieces"));
    for (guint i = 0; i < kit->pieces->len; i++)
        g_array_unref(sc_edit_merge(edit, kit->pieces->pdata[i], 0));
    bool done = sc_document_apply(document, edit, error);
    for (guint i = 0; done && i < kit->prefabs->len; i++)
        done = sc_add_prefab(document, kit->prefabs->pdata[i], error) != SC_NO_ID;
    (done ? sc_document_commit : sc_document_rollback)(document, transaction);
    return done;
}

static void add_kit(ScWorkspace *workspace, const ScKit *kit)
{
    g_autoptr(GError) error = NULL;
    sc_toolbox_cancel(sc_workspace_toolbox(workspace));
    if (!add_all(sc_workspace_document(workspace), kit, &error)) {
        sc_workspace_alert(workspace, _("No Pieces Could Be Added"), error->message);
        return;
    }
    gtk_widget_activate_action(GTK_WIDGET(sc_workspace_window(workspace)), "win.raise-panel", "s",
                               "palette");
    const guint count = kit->pieces->len + kit->prefabs->len;
    g_autofree char *summary = g_strdup_printf(
        kit->pieces->len > 0 ? ngettext("Added %u piece", "Added %u pieces", count)
                             : ngettext("Added %u prefab", "Added %u prefabs", count),
        count);
    if (kit->warnings->len > 0)
        sc_show_warnings(workspace, summary, (char **)kit->warnings->pdata, kit->warnings->len);
    else
        sc_workspace_notify(workspace, "%s", summary);
}

/* Takes over `reading`, as the next three do. The files are read again for another scale, so that
 * reloading them keeps it. */
static void add_at_scale(Reading *reading, float scale)
{
    if (!G_APPROX_VALUE(scale / reading->scale, 1, SAME_SCALE)) {
        reading->scale = scale;
        reading->scale_chosen = true;
        start(reading);
        return;
    }
    add_kit(reading->workspace, reading->kit);
    free_reading(reading);
}

static void on_scale_answered(ScKitDialog *dialog, const char *response, Reading *reading)
{
    if (g_str_equal(response, "add"))
        add_at_scale(reading, sc_kit_dialog_scale(dialog));
    else
        free_reading(reading);
}

/* One more piece from a kit's folder takes that kit's scale without a question. */
static void choose_scale(Reading *reading)
{
    const ScKit *kit = reading->kit;
    if (kit->pieces->len == 0 || reading->scale_chosen) {
        add_at_scale(reading, reading->scale);
        return;
    }
    const float known = sc_level_kit_scale(sc_workspace_level(reading->workspace), kit);
    if (kit->pieces->len == 1)
        add_at_scale(reading, known > 0 ? known : 1);
    else
        g_signal_connect(sc_ask_for_kit_scale(reading->workspace, kit,
                                              known > 0 ? known : sc_kit_proposed_scale(kit)),
                         "response", G_CALLBACK(on_scale_answered), reading);
}

static void on_allow_answered(GObject *dialog, const char *response, Reading *reading)
{
    if (!g_str_equal(response, "allow")) {
        choose_scale(reading);
        return;
    }
    g_auto(GStrv) before = reading->allowed;
    reading->allowed = sc_import_allow_more((const char *const *)before, reading->kit->refused);
    start(reading);
}

static void finish(ScJob *job)
{
    Reading *reading = g_steal_pointer(&((PiecesJob *)job)->reading);
    if (reading->kit->refused[0] != NULL && !reading->scale_chosen)
        g_signal_connect(sc_ask_to_allow(job->workspace, reading->kit->refused), "response",
                         G_CALLBACK(on_allow_answered), reading);
    else
        choose_scale(reading);
}

static void clear(ScJob *job)
{
    g_clear_pointer(&((PiecesJob *)job)->reading, free_reading);
}

static const ScJobType pieces_type = {
    sizeof(PiecesJob), SC_JOB_FOR_LEVEL, .work = work,
    .finish = finish,  .clear = clear,   .failure = N_("No Pieces Could Be Added"),
};

/* Takes over `reading`. */
static void start(Reading *reading)
{
    PiecesJob *adding = (PiecesJob *)sc_job_new(&pieces_type, reading->workspace);
    g_clear_pointer(&reading->kit, sc_kit_free);
    adding->reading = reading;
    sc_job_start(&adding->job, g_strdup(_("Adding pieces")));
}

void sc_add_pieces(ScWorkspace *workspace, const char *const *paths)
{
    Reading *reading = g_new(Reading, 1);
    *reading = (Reading){workspace, g_strdupv((GStrv)paths), NULL,
                         sc_level_grid(sc_workspace_level(workspace))->metres_per_cell, .scale = 1};
    start(reading);
}
