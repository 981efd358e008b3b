#include "app/classes/loading.h"

#include "app/files/chooser.h"
#include "app/files/warnings.h"
#include "app/workspace/job.h"
#include "editor/exchange/fgd/fgd.h"

#include <glib/gi18n.h>

typedef struct {
    ScJob job;
    char *path;
    float metres_per_cell;
    ScFgd *fgd;
} ClassesJob;

static bool work(ScJob *job, GError **error)
{
    ClassesJob *loading = (ClassesJob *)job;
    loading->fgd = sc_fgd_read(loading->path, loading->metres_per_cell, error);
    return loading->fgd != NULL &&
           sc_fgd_read_models(loading->fgd, loading->metres_per_cell, job->progress, error);
}

static void finish(ScJob *job)
{
    const ScFgd *fgd = ((const ClassesJob *)job)->fgd;
    ScEdit *edit = sc_workspace_edit(job->workspace, _("Load Classes"));
    sc_edit_add_fgd(edit, fgd);
    if (!sc_workspace_apply(job->workspace, edit))
        return;
    const guint count = fgd->classes->len;
    g_autofree char *summary =
        g_strdup_printf(ngettext("Loaded %u class", "Loaded %u classes", count), count);
    if (fgd->warnings->len > 0)
        sc_show_warnings(job->workspace, summary, (char **)fgd->warnings->pdata,
                         fgd->warnings->len);
    else
        sc_workspace_notify(job->workspace, "%s", summary);
}

static void clear(ScJob *job)
{
    ClassesJob *loading = (ClassesJob *)job;
    g_clear_pointer(&loading->fgd, sc_fgd_free);
    g_free(loading->path);
}

static const ScJobType classes_type = {
    sizeof(ClassesJob), SC_JOB_FOR_LEVEL, .work = work,
    .finish = finish,   .clear = clear,   .failure = N_("The Classes Could Not Be Loaded"),
};

void sc_load_classes(ScWorkspace *workspace, const char *const *paths)
{
    for (; *paths != NULL; paths++) {
        ClassesJob *loading = (ClassesJob *)sc_job_new(&classes_type, workspace);
        loading->path = g_strdup(*paths);
        loading->metres_per_cell = sc_level_grid(sc_workspace_level(workspace))->metres_per_cell;
        sc_job_start(&loading->job, g_strdup(_("Loading classes")));
    }
}

void sc_load_classes_with_chooser(ScWorkspace *workspace)
{
    sc_choose_file(workspace,
                   &(ScFileRequest){_("Load Classes"), SC_FILES_FGDS, .chosen = sc_load_classes});
}
