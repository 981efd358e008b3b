#include "app/lighting/scenarios.h"

#include "app/workspace/job.h"
#include "editor/bake/scenario-bake.h"
#include "editor/bake/scenario-live.h"

#include <glib/gi18n.h>

/* Long enough that the next edit seldom interrupts a bake which nobody is waiting for. */
#define PAUSE_MS 600
#define SHOWN_COUNT 2

typedef struct {
    ScWorkspace *workspace;
    bool live;
    ScScenarioLive *relit[SHOWN_COUNT]; /* each may be NULL */
    GHashTable *pending;                /* the ids of those that an edit may have left stale */
    guint timer;
} ScScenarios;

typedef struct {
    ScJob job;
    ScLevel *level;
    ScId scenario;
    ScLevel *baked; /* NULL if it was up to date */
} CatchUpJob;

static void free_scenarios(gpointer data)
{
    ScScenarios *scenarios = data;
    g_hash_table_unref(scenarios->pending);
    g_free(scenarios);
}

static ScScenarios *scenarios_of(const ScWorkspace *workspace)
{
    return sc_workspace_state(workspace, "scenarios", sizeof(ScScenarios), free_scenarios);
}

static void announce(ScWorkspace *workspace)
{
    g_signal_emit_by_name(workspace, "baking-changed");
}

ScScenarioBlend sc_scenarios_shown(const ScWorkspace *workspace)
{
    return sc_preview_scenarios(sc_workspace_preview(workspace));
}

static bool is_shown(const ScScenarios *scenarios, ScId id)
{
    const ScScenarioBlend shown = sc_scenarios_shown(scenarios->workspace);
    return id == shown.from || id == shown.to;
}

static bool is_relit(const ScScenarios *scenarios, ScId id)
{
    for (int i = 0; i < SHOWN_COUNT; i++) {
        if (scenarios->relit[i] != NULL && sc_scenario_live_id(scenarios->relit[i]) == id)
            return true;
    }
    return false;
}

static bool is_relighting(const ScScenarios *scenarios)
{
    for (int i = 0; i < SHOWN_COUNT; i++) {
        if (scenarios->relit[i] != NULL &&
            sc_live_is_unsettled(sc_scenario_live_relighter(scenarios->relit[i])))
            return true;
    }
    return false;
}

static void on_relight_failed(ScWorkspace *workspace, const char *reason)
{
    sc_workspace_notify(workspace, _("The scenario could not be relit: %s"), reason);
}

static void start_relighting(ScScenarios *scenarios, ScId id)
{
    ScWorkspace *workspace = scenarios->workspace;
    ScScenarioLive **slot = &scenarios->relit[scenarios->relit[0] != NULL];
    *slot = sc_scenario_live_new(sc_workspace_document(workspace), id);
    ScLive *relighter = sc_scenario_live_relighter(*slot);
    g_signal_connect_swapped(relighter, "changed", G_CALLBACK(announce), workspace);
    g_signal_connect_swapped(relighter, "failed", G_CALLBACK(on_relight_failed), workspace);
}

/* Of all, or of those that are no longer shown. */
static void stop_relighting(ScScenarios *scenarios, bool all)
{
    for (int i = 0; i < SHOWN_COUNT; i++) {
        const ScScenarioLive *relit = scenarios->relit[i];
        if (relit == NULL || (!all && is_shown(scenarios, sc_scenario_live_id(relit))))
            continue;
        g_hash_table_add(scenarios->pending, GUINT_TO_POINTER(sc_scenario_live_id(relit)));
        g_clear_pointer(&scenarios->relit[i], sc_scenario_live_free);
    }
}

static void advance(ScScenarios *scenarios, bool paused);

static bool work(ScJob *job, GError **error)
{
    CatchUpJob *catch_up = (CatchUpJob *)job;
    if (!sc_scenario_is_stale(catch_up->level, catch_up->scenario))
        return true;
    catch_up->baked =
        sc_bake_scenario(catch_up->level, catch_up->scenario, 0, job->progress, NULL, error);
    return catch_up->baked != NULL;
}

static void finish(ScJob *job)
{
    const CatchUpJob *catch_up = (CatchUpJob *)job;
    ScScenarios *scenarios = scenarios_of(job->workspace);
    ScDocument *document = sc_workspace_document(job->workspace);
    /* Its change starts all over. */
    if (sc_document_is_applying(document)) {
        sc_document_wait(document);
        advance(scenarios, false);
        return;
    }
    ScEdit *edit = sc_edit_new(sc_document_level(document), NULL);
    if (catch_up->baked != NULL)
        sc_edit_set_scenario_light(edit, catch_up->scenario, catch_up->baked);
    sc_document_show_light(document, edit);
    g_hash_table_remove(scenarios->pending, GUINT_TO_POINTER(catch_up->scenario));
    if (is_shown(scenarios, catch_up->scenario))
        start_relighting(scenarios, catch_up->scenario);
    advance(scenarios, true);
    announce(job->workspace);
}

static void fail(ScJob *job, const GError *error)
{
    on_relight_failed(job->workspace, error->message);
}

static void clear(ScJob *job)
{
    sc_level_free(((CatchUpJob *)job)->level);
    sc_level_free(((CatchUpJob *)job)->baked);
}

/* Not a job for the level, whose end would commit the open transaction. */
static const ScJobType catch_up_type = {
    sizeof(CatchUpJob), SC_JOB_FOR_WINDOW, .work = work,
    .finish = finish,   .fail = fail,      .clear = clear,
};

static void start_catching_up(ScScenarios *scenarios, const ScRecord *scenario)
{
    CatchUpJob *catch_up = (CatchUpJob *)sc_job_new(&catch_up_type, scenarios->workspace);
    catch_up->level = sc_level_copy(sc_workspace_level(scenarios->workspace));
    catch_up->scenario = scenario->id;
    sc_job_start(&catch_up->job, is_shown(scenarios, scenario->id)
                                     ? g_strdup_printf(_("Baking %s"), scenario->name)
                                     : NULL);
}

static gboolean on_pause(gpointer data)
{
    ScScenarios *scenarios = data;
    scenarios->timer = 0;
    advance(scenarios, !is_relighting(scenarios) &&
                           !sc_live_is_unsettled(sc_workspace_live(scenarios->workspace)));
    return G_SOURCE_REMOVE;
}

/* A scenario that is shown is brought up to date at once. The others wait for a pause. */
static void advance(ScScenarios *scenarios, bool paused)
{
    g_clear_handle_id(&scenarios->timer, g_source_remove);
    if (!scenarios->live || sc_jobs_find(scenarios->workspace, &catch_up_type) != NULL)
        return;
    const ScRecord *waiting = NULL;
    for (ScWalk walk =
             sc_level_walk(sc_workspace_level(scenarios->workspace), SC_KIND_BIT(SC_KIND_SCENARIO));
         sc_walk_next(&walk);) {
        if (is_shown(scenarios, walk.record->id) && !is_relit(scenarios, walk.record->id)) {
            start_catching_up(scenarios, walk.record);
            return;
        }
        if (g_hash_table_contains(scenarios->pending, GUINT_TO_POINTER(walk.record->id)))
            waiting = walk.record;
    }
    if (waiting != NULL && paused)
        start_catching_up(scenarios, waiting);
    else if (waiting != NULL)
        scenarios->timer = g_timeout_add(PAUSE_MS, on_pause, scenarios);
}

static void restart(ScScenarios *scenarios)
{
    sc_jobs_cancel(scenarios->workspace, &catch_up_type);
    advance(scenarios, false);
}

static void set_shown(ScScenarios *scenarios, ScScenarioBlend blend)
{
    sc_preview_set_scenarios(sc_workspace_preview(scenarios->workspace), blend);
    stop_relighting(scenarios, false);
    announce(scenarios->workspace);
}

void sc_scenarios_show(ScWorkspace *workspace, ScScenarioBlend blend)
{
    const ScScenarioBlend was = sc_scenarios_shown(workspace);
    set_shown(scenarios_of(workspace), blend);
    if (was.from != blend.from || was.to != blend.to)
        restart(scenarios_of(workspace));
}

void sc_scenarios_set_views(ScWorkspace *workspace, const ScFrustum *views, guint count)
{
    const ScScenarios *scenarios = scenarios_of(workspace);
    for (int i = 0; i < SHOWN_COUNT; i++) {
        if (scenarios->relit[i] != NULL)
            sc_live_set_views(sc_scenario_live_relighter(scenarios->relit[i]), views, count);
    }
}

static void forget_what_is_gone(ScScenarios *scenarios, bool all)
{
    const ScLevel *level = sc_workspace_level(scenarios->workspace);
    ScScenarioBlend blend = sc_scenarios_shown(scenarios->workspace);
    if (all || (blend.from != SC_NO_ID && sc_level_scenario(level, blend.from) == NULL))
        blend = (ScScenarioBlend){0};
    else if (blend.to != SC_NO_ID && sc_level_scenario(level, blend.to) == NULL)
        blend = (ScScenarioBlend){blend.from};
    set_shown(scenarios, blend);
}

static void on_level_changed(ScWorkspace *workspace, const ScChange *change)
{
    const ScKinds unrelated = SC_KIND_BIT(SC_KIND_SETTINGS) | SC_KIND_BIT(SC_KIND_GRID) |
                              SC_KIND_BIT(SC_KIND_PROFILE) | SC_KIND_BIT(SC_KIND_PALETTE) |
                              SC_KIND_BIT(SC_KIND_EFFECTS) | SC_KIND_BIT(SC_KIND_REGIONS) |
                              SC_KIND_BIT(SC_KIND_OBJECT) | SC_KIND_BIT(SC_KIND_ZONE);
    ScScenarios *scenarios = scenarios_of(workspace);
    if (change->cause == SC_CAUSE_LIGHT || (change->kinds & ~unrelated) == 0)
        return;
    if (change->resized & SC_KIND_BIT(SC_KIND_SCENARIO))
        forget_what_is_gone(scenarios, change->key_count == 0);
    const bool replaced = change->key_count == 0 || change->replaces_light;
    if (replaced) {
        stop_relighting(scenarios, true);
        g_hash_table_remove_all(scenarios->pending);
    }
    const ScKinds kinds = scenarios->live && !replaced ? SC_KIND_BIT(SC_KIND_SCENARIO) : 0;
    for (ScWalk walk = sc_level_walk(sc_workspace_level(workspace), kinds); sc_walk_next(&walk);) {
        if (!is_relit(scenarios, walk.record->id))
            g_hash_table_add(scenarios->pending, GUINT_TO_POINTER(walk.record->id));
    }
    restart(scenarios);
}

void sc_scenarios_set_live(ScWorkspace *workspace, bool live)
{
    ScScenarios *scenarios = scenarios_of(workspace);
    scenarios->live = live;
    stop_relighting(scenarios, true);
    g_hash_table_remove_all(scenarios->pending);
    const ScKinds kinds = live ? SC_KIND_BIT(SC_KIND_SCENARIO) : 0;
    for (ScWalk walk = sc_level_walk(sc_workspace_level(workspace), kinds); sc_walk_next(&walk);)
        g_hash_table_add(scenarios->pending, GUINT_TO_POINTER(walk.record->id));
    restart(scenarios);
}

bool sc_scenarios_are_busy(const ScWorkspace *workspace)
{
    return is_relighting(scenarios_of(workspace)) ||
           sc_jobs_find(workspace, &catch_up_type) != NULL;
}

bool sc_scenarios_are_unsettled(const ScWorkspace *workspace)
{
    const ScScenarios *scenarios = scenarios_of(workspace);
    for (ScWalk walk = sc_level_walk(sc_workspace_level(workspace), SC_KIND_BIT(SC_KIND_SCENARIO));
         sc_walk_next(&walk);) {
        if (g_hash_table_contains(scenarios->pending, GUINT_TO_POINTER(walk.record->id)))
            return true;
    }
    return is_relighting(scenarios);
}

static void on_closed(ScWorkspace *workspace)
{
    sc_scenarios_set_live(workspace, false);
}

void sc_scenarios_init(ScWorkspace *workspace)
{
    ScScenarios *scenarios = scenarios_of(workspace);
    scenarios->workspace = workspace;
    scenarios->pending = g_hash_table_new(NULL, NULL);
    /* Before those of the scenarios that are relit, which must not see a level be replaced. */
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), workspace, G_CONNECT_SWAPPED);
    g_signal_connect(workspace, "closed", G_CALLBACK(on_closed), NULL);
}
