#include "editor/bake/live.h"

#include "editor/bake/follow.h"
#include "editor/bake/live-job.h"
#include "model/level-query.h"

/* How long edits must pause before settling begins. */
#define PAUSE_MS 150
#define LIVE_KEY "sc-live"

struct _ScLive {
    GObject parent;
    ScDocument *document;
    ScLevel *seen; /* the level as of the last change; NULL while disabled */

    bool owed;           /* the level's light is not that of its last edit yet */
    GArray *owed_states; /* ScRevision, of states that were left while it was owed */
    ScRevision newest;
    guint journeys; /* counts undos and the like, after which a result under way must not show */

    ScLighting *lighting;         /* NULL at first, and while a quick job has it */
    bool behind;                  /* the level has changed since the last quick job began */
    bool warm;                    /* `lighting` comes from a real bake */
    ScProgress *quick, *settling; /* of the jobs under way */
    ScLiveCrew *crew;
    guint idle, timer;
    GPtrArray *rewound; /* ScTile, with the light that they showed before a rewind */
};

G_DEFINE_FINAL_TYPE(ScLive, sc_live, G_TYPE_OBJECT)

static void advance(ScLive *live);

static bool find_owed_state(const ScLive *live, ScRevision revision, guint *index)
{
    for (*index = 0; *index < live->owed_states->len; ++*index) {
        if (g_array_index(live->owed_states, ScRevision, *index) == revision)
            return true;
    }
    return false;
}

static void set_state_owed(ScLive *live, ScRevision revision, bool owed)
{
    guint index;
    const bool listed = find_owed_state(live, revision, &index);
    if (listed && !owed)
        g_array_remove_index_fast(live->owed_states, index);
    else if (owed && !listed)
        g_array_append_val(live->owed_states, revision);
}

static void set_owed(ScLive *live, bool owed)
{
    if (live->owed == owed)
        return;
    live->owed = owed;
    g_signal_emit_by_name(live, "changed");
}

static void amend(ScLive *live, ScEdit *edit)
{
    const ScHistory *history = sc_document_history(live->document);
    /* The steps that can be redone hold only the light that differed from what this replaces. */
    if (!sc_edit_is_empty(edit) && !sc_document_is_mid_step(live->document)) {
        for (guint i = sc_history_position(history); i < sc_history_length(history); i++)
            set_state_owed(live, sc_history_revision_after(history, i), true);
    }
    sc_document_amend(live->document, edit);
}

/* Light that is a step behind a drag looks better than that from before the drag. */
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

static void pay_off(ScLive *live)
{
    if (!sc_document_is_mid_step(live->document))
        set_state_owed(live, sc_history_revision(sc_document_history(live->document)), false);
    set_owed(live, false);
}

static void show_settled(ScLive *live, const ScBakeResult *result)
{
    ScEdit *edit = sc_document_edit(live->document, NULL);
    sc_edit_set_light(edit, result);
    amend(live, edit);
    pay_off(live);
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
    *(job->afresh ? &live->settling : &live->quick) = NULL;
    live->warm = live->warm || job->afresh || error != NULL;
    if (error != NULL) {
        pay_off(live);
        g_signal_emit_by_name(live, "failed", error->message);
        return;
    }
    g_clear_pointer(&live->lighting, sc_lighting_free);
    live->lighting = g_steal_pointer(&job->lighting);
    if (live->owed && job->journeys == live->journeys) {
        if (job->settles && !live->behind)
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
        .afresh = settles && (live->lighting == NULL || live->lighting->rough),
        .settles = settles,
        .journeys = live->journeys,
    };
    if (!job.afresh)
        job.lighting = g_steal_pointer(&live->lighting);
    *(job.afresh ? &live->settling : &live->quick) = job.progress;
    live->behind = false;
    sc_live_crew_start(live->crew, job, G_OBJECT(live), on_done);
}

static gboolean on_pause(gpointer data)
{
    ScLive *live = data;
    live->timer = 0;
    start(live, true);
    return G_SOURCE_REMOVE;
}

/* After a reset nothing is owed, and the jobs only prepare for the first edit. */
static void advance(ScLive *live)
{
    if (live->quick != NULL || live->settling != NULL || (!live->owed && live->warm))
        return;
    if (live->behind)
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

static void fall_behind(ScLive *live)
{
    live->behind = true;
    cancel(&live->settling);
    g_clear_handle_id(&live->timer, g_source_remove);
    /* Before the next frame is drawn. */
    if (live->idle == 0)
        live->idle = g_idle_add_full(G_PRIORITY_HIGH_IDLE, on_idle, live, NULL);
}

static void forget(ScLive *live)
{
    cancel(&live->quick);
    cancel(&live->settling);
    g_clear_handle_id(&live->timer, g_source_remove);
    g_clear_handle_id(&live->idle, g_source_remove);
    g_clear_pointer(&live->seen, sc_level_free);
    g_clear_pointer(&live->lighting, sc_lighting_free);
    g_array_set_size(live->owed_states, 0);
    g_ptr_array_set_size(live->rewound, 0);
    live->warm = false;
}

static void begin(ScLive *live)
{
    live->seen = sc_level_copy(sc_document_level(live->document));
    live->newest = sc_history_newest_revision(sc_document_history(live->document));
    fall_behind(live);
}

/* Returns whether the change alters the light. */
static bool take_in(ScLive *live, const ScChange *change)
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
        forget(live);
        begin(live);
        set_owed(live, false);
        return;
    }
    const bool alters = take_in(live, change);
    if (change->cause == SC_CAUSE_HISTORY)
        live->journeys++;
    if (alters || change->cause == SC_CAUSE_HISTORY)
        fall_behind(live);
    if (alters && change->cause != SC_CAUSE_HISTORY)
        set_owed(live, true);
    else if (!alters && change->cause == SC_CAUSE_REWIND)
        g_ptr_array_set_size(live->rewound, 0);
}

/* A new state owes what the edits that made it left owing, and a known one what it owed before. */
static void on_state_changed(ScLive *live)
{
    if (live->seen == NULL || sc_document_is_mid_step(live->document))
        return;
    g_ptr_array_set_size(live->rewound, 0);
    const ScHistory *history = sc_document_history(live->document);
    const ScRevision revision = sc_history_revision(history);
    if (revision > live->newest) {
        live->newest = revision;
        set_state_owed(live, revision, live->owed);
        return;
    }
    guint index;
    const bool owed = sc_history_position(history) > 0 && find_owed_state(live, revision, &index);
    if (owed != live->owed) {
        live->journeys++;
        fall_behind(live);
        set_owed(live, owed);
    }
}

void sc_live_set_enabled(ScLive *live, bool enabled)
{
    if (enabled == (live->seen != NULL))
        return;
    forget(live);
    live->owed = false;
    sc_live_crew_wait(live->crew);
    if (enabled)
        begin(live);
    g_object_set_data(G_OBJECT(live->document), LIVE_KEY, enabled ? live : NULL);
    g_signal_emit_by_name(live, "changed");
}

bool sc_live_is_unsettled(const ScLive *live)
{
    return live->owed;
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
    g_array_unref(live->owed_states);
    g_ptr_array_unref(live->rewound);
    sc_live_crew_free(live->crew);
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
    live->owed_states = g_array_new(FALSE, FALSE, sizeof(ScRevision));
    live->rewound = sc_record_list_new();
    live->crew = sc_live_crew_new();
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
