#include "app/lighting/subdividing.h"

#include "app/lighting/baking.h"
#include "app/workspace/job.h"

#include <glib/gi18n.h>

typedef struct {
    ScJob job;
    ScLevel *level;
    ScKey *keys;
    ScSubdivideOptions options;
    ScSubdivision *result;
} SubdivideJob;

static bool work(ScJob *job, GError **error)
{
    SubdivideJob *own = (SubdivideJob *)job;
    own->result = sc_subdivide(own->level, &own->options, job->progress, error);
    return own->result != NULL;
}

static void finish(ScJob *job)
{
    const ScSubdivision *result = ((SubdivideJob *)job)->result;
    const ScSubdivideStats stats = sc_subdivision_stats(result);
    ScWorkspace *workspace = job->workspace;
    const bool removes = ((SubdivideJob *)job)->options.budget == 0;
    g_autoptr(GError) error = NULL;
    g_autoptr(ScEdit) edit =
        sc_document_edit(sc_workspace_document(workspace),
                         removes ? _("Remove Subdivision") : _("Subdivide for Light"));
    if (!sc_edit_subdivide(edit, result, &error) ||
        !sc_document_apply(sc_workspace_document(workspace), g_steal_pointer(&edit), &error)) {
        sc_workspace_alert(workspace, _(job->type->failure), error->message);
        return;
    }
    if (removes)
        sc_workspace_notify(workspace, _("The level is no longer subdivided"));
    else if (stats.triangles == 0 && stats.wants_more)
        sc_workspace_notify(workspace, _("The budget is too small to divide anything"));
    else if (stats.triangles == 0)
        sc_workspace_notify(workspace, _("The vertices already carry the light"));
    else if (stats.wants_more)
        sc_workspace_notify(workspace, _("Triangles added: %'zu; a larger budget would add more"),
                            stats.triangles);
    else
        sc_workspace_notify(workspace, _("Triangles added: %'zu"), stats.triangles);
    if (stats.triangles > 0 && !sc_baking_chosen(workspace, SC_BAKE_LIVE))
        sc_start_bake(workspace);
}

static void clear(ScJob *job)
{
    SubdivideJob *own = (SubdivideJob *)job;
    g_clear_pointer(&own->result, sc_subdivision_free);
    sc_level_free(own->level);
    g_free(own->keys);
}

static const ScJobType subdivide_type = {
    sizeof(SubdivideJob), SC_JOB_FOR_LEVEL, .work = work,
    .finish = finish,     .clear = clear,   .failure = N_("The Level Could Not Be Subdivided"),
};

void sc_start_subdividing(ScWorkspace *workspace, const ScSubdivideOptions *options)
{
    const ScJob *running = sc_jobs_find(workspace, &subdivide_type);
    if (running != NULL)
        sc_progress_cancel(running->progress);
    SubdivideJob *own = (SubdivideJob *)sc_job_new(&subdivide_type, workspace);
    own->level = sc_level_copy(sc_workspace_level(workspace));
    own->keys = g_memdup2(options->keys, options->key_count * sizeof(ScKey));
    own->options = *options;
    own->options.keys = own->keys;
    sc_job_start(&own->job, g_strdup(_("Subdividing")));
}
