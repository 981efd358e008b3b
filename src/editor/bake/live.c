#include "editor/bake/live.h"

#include "editor/bake/bounce-estimate.h"
#include "editor/bake/incremental.h"
#include "editor/bake/live-job.h"
#include "editor/bake/rough.h"

/* How long edits must pause before settling begins. */
#define PAUSE_MS 150
/* The same before what is out of view, and bounced light, are relit. A drag's next step comes
 * sooner. */
#define SHORT_PAUSE_MS 20
/* New light goes into the level in slices, each of which takes the main thread a few milliseconds.
 */
#define TILES_PER_SLICE 1500
#define SLICE_MS 1

struct _ScLive {
    GObject parent;
    ScDocument *document;
    ScLevel *seen;             /* the level as of the last change */
    ScLightBaseline *baseline; /* NULL while disabled */

    bool pending;      /* the level's light is not yet the settled one */
    bool outdated;     /* the level has changed since the last quick job began */
    bool failed;       /* nothing more is tried until the next change */
    bool baked_frames; /* since the baseline */

    ScLighting *lighting;  /* NULL at first, and while a quick job has it */
    ScBakeResult *shown;   /* may be NULL */
    ScBakeResult *earlier; /* the first since the last change, if others have followed it */
    guint next_shown;
    bool shows_settled;
    guint results;            /* since the last change that a job has taken in */
    gint64 changed_at;        /* g_get_monotonic_time() */
    GArray *views;            /* ScFrustum */
    ScProgress *quick, *full; /* of the jobs under way */
    ScProgress *estimating;   /* of the quick one, if it is estimating bounced light */
    ScLiveWorkers *workers;
    guint idle, timer, slices;
    ScSelection *unlit; /* the tiles and brushes that are to get rough light */
};

G_DEFINE_FINAL_TYPE(ScLive, sc_live, G_TYPE_OBJECT)

static void advance(ScLive *live);

static void set_pending(ScLive *live, bool pending)
{
    if (live->pending == pending)
        return;
    live->pending = pending;
    g_signal_emit_by_name(live, "changed");
}

static void cancel(ScProgress **job)
{
    sc_progress_cancel(g_steal_pointer(job));
}

static void finish_showing(ScLive *live, ScEdit *edit)
{
    live->slices = 0;
    sc_edit_set_baked_from(edit, live->shown);
    sc_document_show_light(live->document, edit);
    g_signal_emit_by_name(live, "relit");
    if (live->shows_settled && !live->outdated) {
        set_pending(live, false);
        g_signal_emit_by_name(live, "settled", &live->shown->stats);
    }
    advance(live);
}

/* Also if the level has changed since: in a drag, light that is one step old looks better than that
 * from before the drag. */
static gboolean show_slice(gpointer data)
{
    ScLive *live = data;
    if (sc_document_is_applying(live->document))
        return G_SOURCE_CONTINUE;
    const ScLevel *level = sc_document_level(live->document);
    ScEdit *edit = sc_edit_new(level, NULL);
    const ScBakeResult *result = live->shown;
    while (live->next_shown < result->count && sc_edit_size(edit) < TILES_PER_SLICE) {
        const ScLitTile *lit = &result->tiles[live->next_shown++];
        if (!sc_edit_light_tile(edit, lit))
            sc_edit_light_sculpted(edit, lit);
    }
    if (live->next_shown == result->count) {
        finish_showing(live, edit);
        return G_SOURCE_REMOVE;
    }
    sc_document_show_light(live->document, edit);
    return G_SOURCE_CONTINUE;
}

static void show(ScLive *live, ScLiveJob *job)
{
    if (live->results++ == 1) {
        g_clear_pointer(&live->earlier, sc_bake_result_free);
        live->earlier = g_steal_pointer(&live->shown);
    }
    g_clear_pointer(&live->shown, sc_bake_result_free);
    live->shown = g_steal_pointer(&job->result);
    live->shows_settled = job->settles;
    live->next_shown = 0;
    live->slices = g_timeout_add(SLICE_MS, show_slice, live);
    const guint slices = live->slices;
    if (show_slice(live) == G_SOURCE_REMOVE)
        g_source_remove(slices);
}

static void take_baseline(ScLive *live, ScLiveJob *job)
{
    sc_light_baseline_unref(live->baseline);
    live->baseline = sc_light_baseline_new(job->level, g_steal_pointer(&job->result), job->settles);
    /* Quick results start afresh from it. */
    cancel(&live->quick);
    cancel(&live->estimating);
    live->outdated = live->pending;
}

static void on_done(GObject *source, GAsyncResult *task, gpointer data)
{
    ScLive *live = SC_LIVE(source);
    ScLiveJob *job = g_task_get_task_data(G_TASK(task));
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(task), &error);
    if (sc_progress_cancelled(job->progress, NULL))
        return;
    *(job->from_scratch ? &live->full : &live->quick) = NULL;
    if (live->estimating == job->estimating)
        live->estimating = NULL;
    if (error != NULL && !sc_progress_cancelled(job->estimating, NULL)) {
        live->failed = true;
        set_pending(live, false);
        g_signal_emit_by_name(live, "failed", error->message);
        return;
    }
    g_clear_pointer(&live->lighting, sc_lighting_free);
    live->lighting = g_steal_pointer(&job->lighting);
    if (job->baseline == NULL)
        take_baseline(live, job);
    else if (job->result != NULL)
        show(live, job);
    advance(live);
}

/* The baseline is baked first: quickly before any quick result, and fully before any settles. */
static void start(ScLive *live, bool settles)
{
    const bool for_baseline = settles ? !live->baseline->settled : live->baseline->result == NULL;
    const ScLevel *level = for_baseline ? live->baseline->level : sc_document_level(live->document);
    live->baked_frames = live->baked_frames || sc_level_bake(level)->flicker_frames;
    ScLiveJob job = {
        .level = sc_level_copy(level),
        .views = g_array_copy(live->views),
        .progress = sc_progress_new(),
        .from_scratch =
            settles && (for_baseline || live->lighting == NULL || live->lighting->approximate),
        .settles = settles,
        .sets_frames = live->baked_frames,
        .baseline = for_baseline ? NULL : sc_light_baseline_ref(live->baseline),
    };
    if (!settles && !for_baseline && !live->outdated && !live->lighting->unfinished)
        live->estimating = job.estimating = sc_progress_new();
    if (!job.from_scratch)
        job.lighting = g_steal_pointer(&live->lighting);
    *(job.from_scratch ? &live->full : &live->quick) = job.progress;
    live->results = live->outdated ? 0 : live->results;
    live->outdated = false;
    g_clear_handle_id(&live->timer, g_source_remove);
    sc_live_workers_start(live->workers, job, G_OBJECT(live), on_done);
}

static bool is_unfinished(const ScLive *live)
{
    return live->pending && live->lighting != NULL &&
           (live->lighting->unfinished || sc_bounces_are_stale(live->lighting));
}

static gboolean on_pause(gpointer data)
{
    ScLive *live = data;
    live->timer = 0;
    start(live, !is_unfinished(live));
    return G_SOURCE_REMOVE;
}

/* Until so long after the last change. */
static void await_pause(ScLive *live, int milliseconds)
{
    const gint64 passed = (g_get_monotonic_time() - live->changed_at) / G_TIME_SPAN_MILLISECOND;
    if (live->timer == 0)
        live->timer = g_timeout_add(MAX(milliseconds - passed, 0), on_pause, live);
}

/* Starts the next job, if one is needed. */
static void advance(ScLive *live)
{
    if (live->baseline == NULL || live->failed || live->quick != NULL || live->slices != 0)
        return;
    if (live->outdated || live->baseline->result == NULL)
        start(live, false);
    else if (is_unfinished(live))
        await_pause(live, SHORT_PAUSE_MS);
    else if (live->full == NULL && (live->pending || !live->baseline->settled))
        await_pause(live, PAUSE_MS);
}

/* Brushes are always lit, so only tiles tell. */
static bool is_baked(const ScLevel *level)
{
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_TILE)); sc_walk_next(&walk);) {
        if (sc_tile_cast(walk.record)->light != NULL)
            return true;
    }
    return false;
}

/* A drag makes what it adds anew on each step, so that may have been lit already. */
static void light_unlit(ScLive *live)
{
    sc_document_wait(live->document);
    const ScLevel *level = sc_document_level(live->document);
    const bool tiles_too = live->baseline != NULL || is_baked(level);
    ScEdit *edit = sc_edit_new(level, NULL);
    g_autoptr(GArray) rough = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (guint i = 0; i < sc_selection_count(live->unlit); i++) {
        const ScKey key = sc_selection_keys(live->unlit)[i];
        const ScTile *tile = sc_tile_or_brush(sc_level_find(level, key));
        const ScLitTile *lit = sc_bake_result_find(live->shown, key);
        lit = lit != NULL ? lit : sc_bake_result_find(live->earlier, key);
        if (tile != NULL && tile->light == NULL && (tiles_too || key.kind != SC_KIND_TILE) &&
            (lit == NULL || !sc_edit_light_tile(edit, lit)))
            g_array_append_val(rough, key);
    }
    sc_selection_clear(live->unlit);
    sc_edit_light_roughly(edit, rough);
    sc_document_show_light(live->document, edit);
}

static gboolean on_idle(gpointer data)
{
    ScLive *live = data;
    live->idle = 0;
    if (sc_selection_count(live->unlit) > 0)
        light_unlit(live);
    advance(live);
    return G_SOURCE_REMOVE;
}

static void wake(ScLive *live)
{
    live->failed = false;
    live->changed_at = g_get_monotonic_time();
    g_clear_handle_id(&live->timer, g_source_remove);
    /* Before the next frame is drawn. */
    if (live->idle == 0)
        live->idle = g_idle_add_full(G_PRIORITY_HIGH_IDLE, on_idle, live, NULL);
}

/* If `enabled`, the level as it is now becomes the baseline. */
static void restart(ScLive *live, bool enabled)
{
    cancel(&live->quick);
    cancel(&live->estimating);
    cancel(&live->full);
    g_clear_handle_id(&live->timer, g_source_remove);
    g_clear_handle_id(&live->idle, g_source_remove);
    g_clear_handle_id(&live->slices, g_source_remove);
    g_clear_pointer(&live->baseline, sc_light_baseline_unref);
    g_clear_pointer(&live->lighting, sc_lighting_free);
    g_clear_pointer(&live->shown, sc_bake_result_free);
    g_clear_pointer(&live->earlier, sc_bake_result_free);
    sc_selection_clear(live->unlit);
    live->outdated = live->baked_frames = false;
    if (enabled) {
        live->baseline = sc_light_baseline_new(live->seen, NULL, false);
        wake(live);
    }
    set_pending(live, false);
}

/* Whether a change has thawed light, or brought light that may be out of date. */
static bool brings_light(const ScTile *was, const ScTile *now)
{
    return was != NULL && now != NULL && !now->light_frozen &&
           (was->light_frozen || was->light != now->light);
}

/* Returns whether the light must follow the change. */
static bool record_change(ScLive *live, const ScChange *change)
{
    const ScLevel *level = sc_document_level(live->document);
    g_autoptr(GArray) unlit = g_array_new(FALSE, FALSE, sizeof(ScKey));
    bool follows = false;
    for (guint i = 0; i < change->key_count; i++) {
        const ScRecord *now = sc_level_find(level, change->keys[i]);
        g_autoptr(ScRecord) was =
            sc_level_swap(live->seen, change->keys[i], now != NULL ? sc_record_ref(now) : NULL);
        const ScTile *tile = sc_tile_or_brush(now);
        const bool is_unlit = change->cause == SC_CAUSE_EDIT && tile != NULL && tile->light == NULL;
        if (change->cause == SC_CAUSE_LIGHT || (follows && !is_unlit))
            continue;
        const bool alters = sc_alters_light(was, now);
        if (alters && is_unlit)
            g_array_append_val(unlit, change->keys[i]);
        follows = follows || alters || brings_light(sc_tile_or_brush(was), tile);
    }
    sc_selection_change(live->unlit, SC_SELECT_ADD, (const ScKey *)unlit->data, unlit->len);
    return follows;
}

static void on_changed(ScLive *live, const ScChange *change)
{
    if (change->key_count == 0 || change->replaces_light) {
        sc_level_free(live->seen);
        live->seen = sc_level_copy(sc_document_level(live->document));
        restart(live, live->baseline != NULL);
        return;
    }
    if (!record_change(live, change))
        return;
    wake(live);
    if (live->baseline == NULL)
        return;
    live->outdated = true;
    cancel(&live->estimating);
    if (live->baseline->settled)
        cancel(&live->full);
    set_pending(live, true);
}

void sc_live_set_enabled(ScLive *live, bool enabled)
{
    if (enabled && live->baseline != NULL)
        return;
    restart(live, enabled);
    if (!enabled)
        sc_live_workers_wait(live->workers);
    g_signal_emit_by_name(live, "changed");
}

void sc_live_set_views(ScLive *live, const ScFrustum *views, guint count)
{
    g_array_set_size(live->views, 0);
    g_array_append_vals(live->views, views, count);
}

bool sc_live_is_unsettled(const ScLive *live)
{
    return live->pending;
}

ScLightBaseline *sc_live_unsettled_baseline(const ScLive *live)
{
    return live->pending ? sc_light_baseline_ref(live->baseline) : NULL;
}

double sc_live_progress(const ScLive *live)
{
    return sc_progress_fraction(live->full);
}

static void dispose(GObject *object)
{
    sc_live_set_enabled(SC_LIVE(object), false);
    G_OBJECT_CLASS(sc_live_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    ScLive *live = SC_LIVE(object);
    g_object_unref(live->document);
    sc_level_free(live->seen);
    g_object_unref(live->unlit);
    g_array_unref(live->views);
    sc_live_workers_free(live->workers);
    G_OBJECT_CLASS(sc_live_parent_class)->finalize(object);
}

static void sc_live_class_init(ScLiveClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("changed", SC_TYPE_LIVE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("relit", SC_TYPE_LIVE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("settled", SC_TYPE_LIVE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
    g_signal_new("failed", SC_TYPE_LIVE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
}

static void sc_live_init(ScLive *live)
{
    live->unlit = sc_selection_new();
    live->views = g_array_new(FALSE, FALSE, sizeof(ScFrustum));
    live->workers = sc_live_workers_new();
}

ScLive *sc_live_new(ScDocument *document)
{
    ScLive *live = g_object_new(SC_TYPE_LIVE, NULL);
    live->document = g_object_ref(document);
    live->seen = sc_level_copy(sc_document_level(document));
    g_signal_connect_object(document, "changed", G_CALLBACK(on_changed), live, G_CONNECT_SWAPPED);
    return live;
}
