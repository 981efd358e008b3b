#include "app/files/pieces.h"

#include "app/files/warnings.h"
#include "app/job.h"
#include "editor/edits/merge.h"
#include "editor/exchange/kit.h"

#include <glib/gi18n.h>

typedef struct {
    ScJob job;
    GStrv paths;
    float cell_size;
    ScKit *kit;
} PiecesJob;

static bool work(ScJob *job, GError **error)
{
    PiecesJob *adding = (PiecesJob *)job;
    adding->kit =
        sc_kit_read((const char *const *)adding->paths, adding->cell_size, job->progress, error);
    return adding->kit != NULL;
}

static void finish(ScJob *job)
{
    const ScKit *kit = ((PiecesJob *)job)->kit;
    ScWorkspace *workspace = job->workspace;
    ScEdit *edit = sc_document_edit(workspace->document, _("Add Pieces"));
    for (guint i = 0; i < kit->pieces->len; i++)
        g_array_unref(sc_edit_merge(edit, kit->pieces->pdata[i], 0));
    if (!sc_workspace_apply(workspace, edit))
        return;
    gtk_widget_activate_action(GTK_WIDGET(workspace->window), "win.raise-panel", "s", "palette");
    g_autofree char *summary = g_strdup_printf(
        ngettext("Added %u piece", "Added %u pieces", kit->pieces->len), kit->pieces->len);
    if (kit->warnings->len > 0)
        sc_show_warnings(workspace, summary, (char **)kit->warnings->pdata, kit->warnings->len);
    else
        sc_workspace_notify(workspace, "%s", summary);
}

static void clear(ScJob *job)
{
    PiecesJob *adding = (PiecesJob *)job;
    g_clear_pointer(&adding->kit, sc_kit_free);
    g_strfreev(adding->paths);
}

static const ScJobType pieces_type = {
    sizeof(PiecesJob), SC_JOB_FOR_LEVEL, .work = work,
    .finish = finish,  .clear = clear,   .failure = N_("No Pieces Could Be Added"),
};

void sc_add_pieces(ScWorkspace *workspace, const char *const *paths)
{
    PiecesJob *adding = (PiecesJob *)sc_job_new(&pieces_type, workspace);
    adding->paths = g_strdupv((GStrv)paths);
    adding->cell_size = sc_level_grid(sc_workspace_level(workspace))->metres_per_cell;
    sc_job_start(&adding->job, g_strdup(_("Adding pieces")));
}
