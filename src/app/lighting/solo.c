#include "app/lighting/solo.h"

#include "app/workspace/job.h"
#include "editor/bake/solo.h"
#include "model/level/hierarchy.h"

#include <glib/gi18n.h>

typedef struct {
    bool enabled;
    bool outdated; /* something has changed since the running job began */
    bool running;
    ScLevel *shown; /* may be NULL */
} Solo;

typedef struct {
    ScJob job;
    ScLevel *level, *result;
    GArray *keys;
} SoloJob;

static void free_solo(gpointer data)
{
    g_clear_pointer(&((Solo *)data)->shown, sc_level_free);
    g_free(data);
}

static Solo *solo_of(const ScWorkspace *workspace)
{
    return sc_workspace_state(workspace, "solo", sizeof(Solo), free_solo);
}

const ScLevel *sc_solo_level(const ScWorkspace *workspace)
{
    return solo_of(workspace)->shown;
}

/* Takes over the level, which may be NULL. */
static void show(ScWorkspace *workspace, ScLevel *level)
{
    Solo *solo = solo_of(workspace);
    if (solo->shown == level)
        return;
    g_clear_pointer(&solo->shown, sc_level_free);
    solo->shown = level;
    g_signal_emit_by_name(sc_workspace_preview(workspace), "changed");
}

/* With the members of groups. NULL unless some of them are solo. */
static GArray *solo_keys(const ScWorkspace *workspace)
{
    if (!solo_of(workspace)->enabled)
        return NULL;
    const ScSelection *selection = sc_workspace_selection(workspace);
    g_autoptr(GArray) keys = sc_level_with_members(
        sc_workspace_level(workspace), sc_selection_keys(selection), sc_selection_count(selection));
    for (guint i = 0; i < keys->len; i++) {
        if (g_array_index(keys, ScKey, i).kind == SC_KIND_LIGHT)
            return g_steal_pointer(&keys);
    }
    return NULL;
}

static void update(ScWorkspace *workspace);

static bool work(ScJob *job, GError **error)
{
    SoloJob *own = (SoloJob *)job;
    own->result = sc_level_solo(own->level, own->keys, job->progress, error);
    return own->result != NULL;
}

/* Also if the level has changed since, so that a drag shows its steps. */
static void finish(ScJob *job)
{
    Solo *solo = solo_of(job->workspace);
    g_autoptr(GArray) keys = solo_keys(job->workspace);
    solo->running = false;
    if (keys != NULL)
        show(job->workspace, g_steal_pointer(&((SoloJob *)job)->result));
    if (solo->outdated)
        update(job->workspace);
}

static void fail(ScJob *job, const GError *error)
{
    solo_of(job->workspace)->running = false;
    show(job->workspace, NULL);
    sc_workspace_notify(job->workspace, "%s", error->message);
}

static void clear(ScJob *job)
{
    SoloJob *own = (SoloJob *)job;
    sc_level_free(own->level);
    g_clear_pointer(&own->result, sc_level_free);
    g_array_unref(own->keys);
}

static void update(ScWorkspace *workspace)
{
    static const ScJobType type = {sizeof(SoloJob),  SC_JOB_FOR_WINDOW, .work = work,
                                   .finish = finish, .fail = fail,      .clear = clear};
    Solo *solo = solo_of(workspace);
    g_autoptr(GArray) keys = solo_keys(workspace);
    solo->outdated = solo->running;
    if (keys == NULL)
        show(workspace, NULL);
    if (keys == NULL || solo->running)
        return;
    solo->running = true;
    SoloJob *own = (SoloJob *)sc_job_new(&type, workspace);
    own->level = sc_level_copy(sc_workspace_level(workspace));
    own->keys = g_steal_pointer(&keys);
    sc_job_start(&own->job, NULL);
}

static void on_level_changed(ScWorkspace *workspace, const ScChange *change)
{
    if (change->cause != SC_CAUSE_LIGHT)
        update(workspace);
}

static void on_switched(ScWorkspace *workspace, GVariant *state, GSimpleAction *action)
{
    g_simple_action_set_state(action, state);
    solo_of(workspace)->enabled = g_variant_get_boolean(state);
    update(workspace);
    if (solo_of(workspace)->enabled && !solo_of(workspace)->running)
        sc_workspace_notify(workspace, _("Select a light to see it alone"));
}

GAction *sc_solo_action_new(ScWorkspace *workspace)
{
    GSimpleAction *action =
        g_simple_action_new_stateful("solo-light", NULL, g_variant_new_boolean(FALSE));
    g_signal_connect_object(action, "change-state", G_CALLBACK(on_switched), workspace,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), workspace, G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_workspace_selection(workspace), "changed", G_CALLBACK(update),
                            workspace, G_CONNECT_SWAPPED);
    return G_ACTION(action);
}
