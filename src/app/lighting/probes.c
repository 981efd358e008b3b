#include "app/lighting/probes.h"

#include "app/workspace/job.h"
#include "editor/bake/probe-bake.h"

#include <glib/gi18n.h>

#define PAUSE_MS 300

typedef struct {
    guint timer;
    bool wanted; /* the level's setting, as of the last change */
} ScWindowProbes;

typedef struct {
    ScJob job;
    ScLevel *level;
    ScProbes *probes;
} ProbeJob;

static ScWindowProbes *state_of(const ScWorkspace *workspace)
{
    return sc_workspace_state(workspace, "probes", sizeof(ScWindowProbes), g_free);
}

static bool work(ScJob *job, GError **error)
{
    ProbeJob *bake = (ProbeJob *)job;
    g_autoptr(GArray) scenarios = sc_level_scenario_ids(bake->level);
    bake->probes = sc_bake_probes(bake->level, scenarios, job->progress, error);
    return bake->probes != NULL;
}

static void finish(ScJob *job)
{
    sc_preview_take_probes(sc_workspace_preview(job->workspace),
                           g_steal_pointer(&((ProbeJob *)job)->probes));
}

static void fail(ScJob *job, const GError *error)
{
    sc_workspace_notify(job->workspace, _("The probes could not be baked: %s"), error->message);
}

static void clear(ScJob *job)
{
    sc_level_free(((ProbeJob *)job)->level);
    g_clear_pointer(&((ProbeJob *)job)->probes, sc_probes_free);
}

static const ScJobType probe_type = {
    sizeof(ProbeJob), SC_JOB_FOR_WINDOW, .work = work,
    .finish = finish, .fail = fail,      .clear = clear,
};

static gboolean on_pause(gpointer data)
{
    ScWorkspace *workspace = data;
    if (sc_live_is_unsettled(sc_workspace_live(workspace)))
        return G_SOURCE_CONTINUE;
    state_of(workspace)->timer = 0;
    ProbeJob *bake = (ProbeJob *)sc_job_new(&probe_type, workspace);
    bake->level = sc_level_copy(sc_workspace_level(workspace));
    sc_job_start(&bake->job, g_strdup(_("Baking probes")));
    return G_SOURCE_REMOVE;
}

static void stop(ScWorkspace *workspace)
{
    g_clear_handle_id(&state_of(workspace)->timer, g_source_remove);
    sc_jobs_cancel(workspace, &probe_type);
}

static void on_level_changed(ScWorkspace *workspace, const ScChange *change)
{
    const ScKinds unrelated = SC_KIND_BIT(SC_KIND_PALETTE) | SC_KIND_BIT(SC_KIND_EFFECTS) |
                              SC_KIND_BIT(SC_KIND_REGIONS) | SC_KIND_BIT(SC_KIND_OBJECT) |
                              SC_KIND_BIT(SC_KIND_ZONE);
    if (change->cause == SC_CAUSE_LIGHT || (change->kinds & ~unrelated) == 0 ||
        sc_workspace_window(workspace) == NULL)
        return;
    ScWindowProbes *state = state_of(workspace);
    ScPreview *preview = sc_workspace_preview(workspace);
    const bool wanted = sc_level_settings(sc_workspace_level(workspace))->probes;
    /* Or else the setting would seem to do nothing. */
    if (wanted && (!state->wanted || change->key_count == 0))
        g_object_set(preview, "light-objects", TRUE, NULL);
    if (state->wanted && (!wanted || change->key_count == 0))
        sc_preview_take_probes(preview, NULL);
    state->wanted = wanted;
    stop(workspace);
    if (wanted)
        state->timer = g_timeout_add(PAUSE_MS, on_pause, workspace);
}

void sc_window_probes_init(ScWorkspace *workspace)
{
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), workspace, G_CONNECT_SWAPPED);
    g_signal_connect(workspace, "closed", G_CALLBACK(stop), NULL);
}
