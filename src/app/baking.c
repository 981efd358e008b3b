#include "app/baking.h"

#include "app/job.h"
#include "editor/bake/bake.h"

#include <glib/gi18n.h>

typedef struct {
    ScJob job;
    ScLevel *level;
    bool has_preset;
    ScPreset preset;
    ScBakeResult *result;
} BakeJob;

static bool work(ScJob *job, GError **error)
{
    BakeJob *bake = (BakeJob *)job;
    bake->result = sc_bake(bake->level, NULL, job->progress, error);
    return bake->result != NULL;
}

static void finish(ScJob *job)
{
    const BakeJob *bake = (BakeJob *)job;
    ScWorkspace *workspace = job->workspace;
    const ScLevel *level = sc_workspace_level(workspace);
    ScEdit *edit = sc_document_edit(workspace->document, _("Bake Lighting"));
    if (bake->has_preset) {
        g_autofree char *name = g_strdup_printf(_("Bake %s"), sc_preset_label(bake->preset));
        sc_edit_rename(edit, name);
        sc_preset_apply(bake->preset, bake->level,
                        SC_EDIT(ScBakeSettings, edit, sc_level_bake(level)), NULL);
    }
    sc_edit_set_light(edit, bake->result);
    const ScBakeStats stats = sc_bake_result_stats(bake->result);
    if (!sc_workspace_apply(workspace, edit))
        return;
    if (stats.vertices == 0)
        sc_workspace_notify(workspace, _("There are no tiles or brushes to light yet"));
    else
        sc_workspace_notify(workspace, _("Baked %'zu vertices in %.2f s"), stats.vertices,
                            stats.seconds);
}

static void clear(ScJob *job)
{
    BakeJob *bake = (BakeJob *)job;
    g_clear_pointer(&bake->result, sc_bake_result_free);
    sc_level_free(bake->level);
}

static const ScJobType bake_type = {
    sizeof(BakeJob),  SC_JOB_FOR_LEVEL, .work = work,
    .finish = finish, .clear = clear,   .failure = N_("The Level Could Not Be Baked"),
};

static BakeJob *new_bake(ScWorkspace *workspace, ScLevel *level)
{
    const ScJob *running = sc_jobs_find(workspace, &bake_type);
    if (running != NULL)
        sc_progress_cancel(running->progress);
    BakeJob *bake = (BakeJob *)sc_job_new(&bake_type, workspace);
    bake->level = level;
    return bake;
}

void sc_start_bake(ScWorkspace *workspace)
{
    BakeJob *bake = new_bake(workspace, sc_level_copy(sc_workspace_level(workspace)));
    sc_job_start(&bake->job, g_strdup(_("Baking")));
}

void sc_start_preset_bake(ScWorkspace *workspace, ScPreset preset)
{
    g_autoptr(ScLevel) level = sc_level_copy(sc_workspace_level(workspace));
    g_autoptr(ScRecord) settings = sc_record_copy(&sc_level_bake(level)->record);
    g_autoptr(GError) error = NULL;
    if (!sc_preset_apply(preset, level, (ScBakeSettings *)settings, &error) ||
        !sc_level_put(level, settings, &error)) {
        sc_workspace_alert(workspace, _(bake_type.failure), error->message);
        return;
    }
    BakeJob *bake = new_bake(workspace, g_steal_pointer(&level));
    bake->has_preset = true;
    bake->preset = preset;
    sc_job_start(&bake->job, g_strdup(_("Baking")));
}
