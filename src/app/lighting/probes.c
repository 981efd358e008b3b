#include "app/lighting/probes.h"

#include "app/lighting/scenarios.h"
#include "app/workspace/job.h"
#include "editor/bake/probe-bake.h"

#include <glib/gi18n.h>

#define PAUSE_MS 300

typedef struct {
    ScLevel *baked; /* what the preview's probes are from; NULL while it has none */
    guint timer;
    bool wanted; /* the level's setting, as of the last change */
} ScWindowProbes;

typedef struct {
    ScJob job;
    ScLevel *level;
    ScProbes *probes;
} ProbeJob;

static void free_state(gpointer data)
{
    sc_level_free(((ScWindowProbes *)data)->baked);
    g_free(data);
}

static ScWindowProbes *state_of(const ScWorkspace *workspace)
{
    return sc_workspace_state(workspace, "probes", sizeof(ScWindowProbes), free_state);
}

static bool work(ScJob *job, GError **error)
{
    ProbeJob *bake = (ProbeJob *)job;
    g_autoptr(GArray) scenarios = sc_level_scenario_ids(bake->level);
    bake->probes = sc_bake_probes(bake->level, scenarios, job->progress, error);
    return bake->probes != NULL;
}

/* Takes over both, which may be NULL. */
static void show(ScWorkspace *workspace, ScProbes *probes, ScLevel *level)
{
    sc_level_free(state_of(workspace)->baked);
    state_of(workspace)->baked = level;
    sc_preview_take_probes(sc_workspace_preview(workspace), probes);
}

static void finish(ScJob *job)
{
    ProbeJob *bake = (ProbeJob *)job;
    show(job->workspace, g_steal_pointer(&bake->probes), g_steal_pointer(&bake->level));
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
    if (sc_live_is_unsettled(sc_workspace_live(workspace)) || sc_scenarios_are_busy(workspace))
        return G_SOURCE_CONTINUE;
    ScWindowProbes *state = state_of(workspace);
    state->timer = 0;
    if (state->baked != NULL && !sc_probes_may_differ(state->baked, sc_workspace_level(workspace)))
        return G_SOURCE_REMOVE;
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
    if (change->cause == SC_CAUSE_LIGHT || sc_workspace_window(workspace) == NULL)
        return;
    ScWindowProbes *state = state_of(workspace);
    const bool wanted = sc_level_settings(sc_workspace_level(workspace))->probes;
    /* Or else the setting would seem to do nothing. */
    if (wanted && (!state->wanted || change->key_count == 0))
        g_object_set(sc_workspace_preview(workspace), "light-objects", TRUE, NULL);
    if (state->wanted && (!wanted || change->key_count == 0))
        show(workspace, NULL, NULL);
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
