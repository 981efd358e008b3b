#include "editor/bake/live.h"

#include "editor/bake/incremental.h"
#include "editor/bake/live-job.h"
#include "model/level/level-query.h"

/* How long edits must pause before settling begins. */
#define PAUSE_MS 150
#define LIVE_KEY "sc-live"

struct _ScLive {
    GObject parent;
    ScDocument *document;
    ScLevel *seen; /* the level as of the last change; NULL while disabled */

    bool pending; /* the level's light is not yet that of a full bake of its last edit */
    /* ScRevision: states in the history that were left before their light settled. */
    GArray *pending_states;
    ScRevision newest;
    guint
        /* Counts undos and redos; a job that began before one must not show its result. */
        history_jumps;

    ScLighting *lighting;         /* NULL at first, and while a quick job has it */
    bool outdated;                /* the level has changed since the last quick job began */
    bool has_full_bake;           /* `lighting` comes from a full bake */
    ScProgress *quick, *settling; /* of the jobs under way */
    ScLiveWorkers *workers;
    guint idle, timer;
    GPtrArray *rewound; /* ScTile, with the light that they showed before a rewind */
};

G_DEFINE_FINAL_TYPE(ScLive, sc_live, G_TYPE_OBJECT)

static void advance(ScLive *live);

static bool find_pending_state(const ScLive *live, ScRevision revision, guint *index)
{
    for (*index = 0; *index < live->pending_states->len; ++*index) {
        if (g_array_index(live->pending_states, ScRevision, *index) == revision)
            return true;
    }
    return false;
}

static void set_state_pending(ScLive *live, ScRevision revision, bool pending)
{
    guint index;
    const bool listed = find_pending_state(live, revision, &index);
    if (listed && !pending)
        g_array_remove_index_fast(live->pending_states, index);
    else if (pending && !listed)
        g_array_append_val(live->pending_states, revision);
}

static void set_pending(ScLive *live, bool pending)
{
    if (live->pending == pending)
        return;
    live->pending = pending;
    g_signal_emit_by_name(live, "changed");
}

static void amend(ScLive *live, ScEdit *edit)
{
    const ScHistory *history = sc_document_history(live->document);
    /* A redo step stores only the light that differed from what is being replaced here, so its
     * light must be baked again. */
    if (!sc_edit_is_empty(edit) && !sc_document_is_mid_step(live->document)) {
        for (guint i = sc_history_position(history); i < sc_history_length(history); i++)
            set_state_pending(live, sc_history_revision_after(history, i), true);
    }
    sc_document_amend(live->document, edit);
}

/* Applies the light even if the tile has moved since: in a drag, light that is one step old looks
 * better than that from before the drag. */
static void light_if_it_fits(ScEdit *edit, const ScLitTile *lit)
{
    const ScLevel *level = sc_edit_level(edit);
    const ScRecord *now = sc_level_find(level, lit->key);
    if (now == NULL || sc_tile_or_brush(now)->light == lit->light)
        return;
    if (sc_bytes_size(lit->light) ==
        sc_level_mesh_of(level, now)->data.vertex_count * sizeof(ScColor))
        sc_edit_light_tile(edit, sc_tile_or_brush(now), lit);
}

static void show_quick(ScLive *live, const ScBakeResult *result)
{
    ScEdit *edit = sc_document_edit(live->document, NULL);
    guint count;
    const ScLitTile *tiles = sc_bake_result_tiles(result, &count);
    for (guint i = 0; i < count; i++)
        light_if_it_fits(edit, &tiles[i]);
    amend(live, edit);
}

static void clear_pending(ScLive *live)
{
    if (!sc_document_is_mid_step(live->document))
        set_state_pending(live, sc_history_revision(sc_document_history(live->document)), false);
    set_pending(live, false);
}

static void show_settled(ScLive *live, const ScBakeResult *result)
{
    ScEdit *edit = sc_document_edit(live->document, NULL);
    sc_edit_set_light(edit, result);
    amend(live, edit);
    clear_pending(live);
    const ScBakeStats stats = sc_bake_result_stats(result);
    g_signal_emit_by_name(live, "settled", &stats);
}

static void on_done(GObject *source, GAsyncResult *task, gpointer data)
{
    ScLive *live = SC_LIVE(source);
    ScLiveJob *job = g_task_get_task_data(G_TASK(task));
    g_autoptr(GError) error = NULL;
    g_task_propagate_boolean(G_TASK(task), &error);
    if (sc_progress_cancelled(job->progress, NULL))
        return;
    *(job->from_scratch ? &live->settling : &live->quick) = NULL;
    live->has_full_bake = live->has_full_bake || job->from_scratch || error != NULL;
    if (error != NULL) {
        clear_pending(live);
        g_signal_emit_by_name(live, "failed", error->message);
        return;
    }
    g_clear_pointer(&live->lighting, sc_lighting_free);
    live->lighting = g_steal_pointer(&job->lighting);
    if (live->pending && job->history_jumps == live->history_jumps) {
        if (job->settles && !live->outdated)
            show_settled(live, job->result);
        else
            show_quick(live, job->result);
    }
    advance(live);
}

static void start(ScLive *live, bool settles)
{
    ScLiveJob job = {
        .level = sc_level_copy(sc_document_level(live->document)),
        .progress = sc_progress_new(),
        .from_scratch = settles && (live->lighting == NULL || live->lighting->approximate),
        .settles = settles,
        .history_jumps = live->history_jumps,
    };
    if (!job.from_scratch)
        job.lighting = g_steal_pointer(&live->lighting);
    *(job.from_scratch ? &live->settling : &live->quick) = job.progress;
    live->outdated = false;
    sc_live_workers_start(live->workers, job, G_OBJECT(live), on_done);
}

static gboolean on_pause(gpointer data)
{
    ScLive *live = data;
    live->timer = 0;
    start(live, true);
    return G_SOURCE_REMOVE;
}

/* Starts the next job, if one is needed. After a level is opened nothing is pending, and the jobs
 * only prepare the state that the first edit will update. */
static void advance(ScLive *live)
{
    if (live->quick != NULL || live->settling != NULL || (!live->pending && live->has_full_bake))
        return;
    if (live->outdated)
        start(live, false);
    else if (live->timer == 0)
        live->timer = g_timeout_add(PAUSE_MS, on_pause, live);
}

/* A drag rewinds on each step, which also takes back the light of what it moves. */
static void restore_rewound(ScLive *live)
{
    if (live->rewound->len == 0)
        return;
    ScEdit *edit = sc_document_edit(live->document, NULL);
    for (guint i = 0; i < live->rewound->len; i++) {
        const ScTile *tile = live->rewound->pdata[i];
        const ScLitTile lit = {sc_record_key(SC_RECORD(tile)), NULL, tile->light, true,
                               tile->light_frames};
        light_if_it_fits(edit, &lit);
    }
    g_ptr_array_set_size(live->rewound, 0);
    amend(live, edit);
}

static gboolean on_idle(gpointer data)
{
    ScLive *live = data;
    live->idle = 0;
    restore_rewound(live);
    advance(live);
    return G_SOURCE_REMOVE;
}

static void cancel(ScProgress **job)
{
    sc_progress_cancel(g_steal_pointer(job));
}

static void schedule_relight(ScLive *live)
{
    live->outdated = true;
    cancel(&live->settling);
    g_clear_handle_id(&live->timer, g_source_remove);
    /* Before the next frame is drawn. */
    if (live->idle == 0)
        live->idle = g_idle_add_full(G_PRIORITY_HIGH_IDLE, on_idle, live, NULL);
}

static void reset(ScLive *live)
{
    cancel(&live->quick);
    cancel(&live->settling);
    g_clear_handle_id(&live->timer, g_source_remove);
    g_clear_handle_id(&live->idle, g_source_remove);
    g_clear_pointer(&live->seen, sc_level_free);
    g_clear_pointer(&live->lighting, sc_lighting_free);
    g_array_set_size(live->pending_states, 0);
    g_ptr_array_set_size(live->rewound, 0);
    live->has_full_bake = false;
}

static void begin(ScLive *live)
{
    live->seen = sc_level_copy(sc_document_level(live->document));
    live->newest = sc_history_newest_revision(sc_document_history(live->document));
    schedule_relight(live);
}

/* Returns whether the change alters the light. */
static bool record_change(ScLive *live, const ScChange *change)
{
    const ScLevel *level = sc_document_level(live->document);
    bool alters = false;
    for (guint i = 0; i < change->key_count; i++) {
        const ScRecord *now = sc_level_find(level, change->keys[i]);
        g_autoptr(ScRecord) was =
            sc_level_swap(live->seen, change->keys[i], now != NULL ? sc_record_ref(now) : NULL);
        alters = alters || (change->cause != SC_CAUSE_AMENDMENT && sc_alters_light(was, now));
        if (change->cause == SC_CAUSE_REWIND && sc_tile_or_brush(was) != NULL)
            g_ptr_array_add(live->rewound, g_steal_pointer(&was));
    }
    return alters;
}

static void on_changed(ScLive *live, const ScChange *change)
{
    if (live->seen == NULL)
        return;
    if (change->key_count == 0) {
        reset(live);
        begin(live);
        set_pending(live, false);
        return;
    }
    const bool alters = record_change(live, change);
    if (change->cause == SC_CAUSE_HISTORY)
        live->history_jumps++;
    if (alters || change->cause == SC_CAUSE_HISTORY)
        schedule_relight(live);
    if (alters && change->cause != SC_CAUSE_HISTORY)
        set_pending(live, true);
    else if (!alters && change->cause == SC_CAUSE_REWIND)
        g_ptr_array_set_size(live->rewound, 0);
}

/* A new revision inherits `pending` from the edits that made it. After undo or redo, it is restored
 * to what it was in that revision. */
static void on_state_changed(ScLive *live)
{
    if (live->seen == NULL || sc_document_is_mid_step(live->document))
        return;
    g_ptr_array_set_size(live->rewound, 0);
    const ScHistory *history = sc_document_history(live->document);
    const ScRevision revision = sc_history_revision(history);
    if (revision > live->newest) {
        live->newest = revision;
        set_state_pending(live, revision, live->pending);
        return;
    }
    guint index;
    const bool pending =
        sc_history_position(history) > 0 && find_pending_state(live, revision, &index);
    if (pending != live->pending) {
        live->history_jumps++;
        schedule_relight(live);
        set_pending(live, pending);
    }
}

void sc_live_set_enabled(ScLive *live, bool enabled)
{
    if (enabled == (live->seen != NULL))
        return;
    reset(live);
    live->pending = false;
    sc_live_workers_wait(live->workers);
    if (enabled)
        begin(live);
    g_object_set_data(G_OBJECT(live->document), LIVE_KEY, enabled ? live : NULL);
    g_signal_emit_by_name(live, "changed");
}

bool sc_live_is_unsettled(const ScLive *live)
{
    return live->pending;
}

double sc_live_progress(const ScLive *live)
{
    return sc_progress_fraction(live->settling);
}

bool sc_document_is_live(ScDocument *document)
{
    return g_object_get_data(G_OBJECT(document), LIVE_KEY) != NULL;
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
    g_array_unref(live->pending_states);
    g_ptr_array_unref(live->rewound);
    sc_live_workers_free(live->workers);
    G_OBJECT_CLASS(sc_live_parent_class)->finalize(object);
}

static void sc_live_class_init(ScLiveClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("changed", SC_TYPE_LIVE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("settled", SC_TYPE_LIVE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
    g_signal_new("failed", SC_TYPE_LIVE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
}

static void sc_live_init(ScLive *live)
{
    live->pending_states = g_array_new(FALSE, FALSE, sizeof(ScRevision));
    live->rewound = sc_record_list_new();
    live->workers = sc_live_workers_new();
}

ScLive *sc_live_new(ScDocument *document)
{
    ScLive *live = g_object_new(SC_TYPE_LIVE, NULL);
    live->document = g_object_ref(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_changed), live, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "state-changed", G_CALLBACK(on_state_changed), live,
                            G_CONNECT_SWAPPED);
    return live;
}
