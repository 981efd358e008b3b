#include "editor/document/document.h"

#include "editor/document/background-edit.h"
#include "editor/document/path-tiles.h"

struct _ScDocument {
    GObject parent;
    ScLevel *level;
    ScHistory *history;
    ScSelection *selection;
    char *path;
    ScRevision saved;
    bool file_differs;            /* from the revision that was saved */
    ScEdit *pending;              /* undoes the open transaction */
    ScBackgroundEdit *background; /* may be NULL */
    ScTransaction last_transaction;
    ScId open_group, current_layer;
};

G_DEFINE_FINAL_TYPE(ScDocument, sc_document, G_TYPE_OBJECT)

static guint changed_signal;
static guint state_signal;

static void finalize(GObject *object)
{
    ScDocument *document = SC_DOCUMENT(object);
    if (document->background != NULL)
        sc_background_edit_wait(document->background);
    g_clear_pointer(&document->background, sc_background_edit_free);
    sc_edit_free(document->pending);
    sc_history_free(document->history);
    sc_level_free(document->level);
    g_object_unref(document->selection);
    g_free(document->path);
    G_OBJECT_CLASS(sc_document_parent_class)->finalize(object);
}

static void sc_document_class_init(ScDocumentClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = g_signal_new("changed", SC_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    state_signal = g_signal_new("state-changed", SC_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
    g_signal_new("applied-later", SC_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void sc_document_init(ScDocument *document)
{
    document->level = sc_level_new();
    sc_level_retire_ids(document->level);
    document->history = sc_history_new();
    document->selection = sc_selection_new();
    document->saved = sc_history_revision(document->history);
}

ScDocument *sc_document_new(void)
{
    return g_object_new(SC_TYPE_DOCUMENT, NULL);
}

static void announce_state(ScDocument *document)
{
    g_signal_emit(document, state_signal, 0);
}

static void announce_swap(ScDocument *document, const ScEdit *edit, ScCause cause)
{
    if (edit == NULL || sc_edit_is_empty(edit))
        return;
    ScChange change = sc_edit_describe(edit, document->level);
    change.cause = cause;
    if (change.resized != 0)
        sc_selection_prune(document->selection, document->level);
    const ScRecord *open =
        sc_level_find(document->level, (ScKey){SC_KIND_GROUP, document->open_group});
    if (open == NULL || open->in_prefab)
        document->open_group = SC_NO_ID;
    if (sc_level_find(document->level, (ScKey){SC_KIND_LAYER, document->current_layer}) == NULL)
        document->current_layer = SC_NO_ID;
    g_signal_emit(document, changed_signal, 0, &change);
}

static void set_path(ScDocument *document, const char *path)
{
    char *previous = document->path;
    document->path = path != NULL ? g_canonicalize_filename(path, NULL) : NULL;
    g_free(previous);
}

void sc_document_reset(ScDocument *document, ScLevel *level, const char *path, bool modified)
{
    sc_document_wait(document);
    sc_selection_clear(document->selection);
    g_clear_pointer(&document->pending, sc_edit_free);
    sc_history_clear(document->history);
    sc_level_free(document->level);
    document->level = level;
    sc_level_retire_ids(level);
    document->open_group = document->current_layer = SC_NO_ID;
    document->saved = modified ? SC_NO_REVISION : sc_history_revision(document->history);
    document->file_differs = false;
    set_path(document, path);

    const ScChange change = {.kinds = SC_ALL_KINDS, .resized = SC_ALL_KINDS};
    g_signal_emit(document, changed_signal, 0, &change);
    announce_state(document);
}

const ScLevel *sc_document_level(const ScDocument *document)
{
    return document->level;
}

ScHistory *sc_document_history(const ScDocument *document)
{
    return document->history;
}

ScSelection *sc_document_selection(const ScDocument *document)
{
    return document->selection;
}

const char *sc_document_path(const ScDocument *document)
{
    return document->path;
}

ScEdit *sc_document_edit(ScDocument *document, const char *name)
{
    sc_document_wait(document);
    ScEdit *edit = sc_edit_new(document->level, name);
    sc_edit_set_destination(edit, document->open_group, document->current_layer);
    return edit;
}

ScId sc_document_open_group(const ScDocument *document)
{
    return document->open_group;
}

ScId sc_document_current_layer(const ScDocument *document)
{
    return document->current_layer;
}

void sc_document_set_open_group(ScDocument *document, ScId group)
{
    document->open_group = group;
    announce_state(document);
}

void sc_document_set_current_layer(ScDocument *document, ScId layer)
{
    document->current_layer = layer;
    announce_state(document);
}

/* Takes over a step that has been applied. Returns the edit that grew the grid as a part of it. */
static ScEdit *push_step(ScDocument *document, ScEdit *step)
{
    ScEdit *growth = sc_edit_finish_step(step, document->level);
    sc_history_push(document->history, step, document->level);
    return growth;
}

void sc_document_wait(ScDocument *document)
{
    g_autoptr(ScBackgroundEdit) background = g_steal_pointer(&document->background);
    if (background == NULL)
        return;
    sc_background_edit_wait(background);
    if (background->error == NULL && !sc_edit_is_empty(background->edit)) {
        ScEdit *step = g_steal_pointer(&background->edit);
        sc_level_exchange(document->level, background->level);
        sc_edit_set_level(step, document->level);
        sc_history_push(document->history, step, document->level);
        announce_swap(document, step, SC_CAUSE_EDIT);
        announce_state(document);
    }
    g_signal_emit_by_name(document, "applied-later", background->error);
}

static gboolean on_applied(gpointer data)
{
    sc_document_wait(data);
    return G_SOURCE_REMOVE;
}

void sc_document_apply_later(ScDocument *document, ScEdit *edit)
{
    g_assert(sc_edit_level(edit) == document->level && document->pending == NULL);
    sc_document_wait(document);
    document->background = sc_background_edit_start(edit, on_applied, document);
}

bool sc_document_is_applying(const ScDocument *document)
{
    return document->background != NULL;
}

bool sc_document_apply(ScDocument *document, ScEdit *edit, GError **error)
{
    g_autoptr(ScEdit) owned = edit;
    g_assert(sc_edit_level(edit) == document->level);
    sc_document_wait(document);
    if (!sc_edit_apply_with_paths(edit, document->level, error))
        return false;
    if (sc_edit_is_empty(edit))
        return true;
    const bool first_of_transaction =
        document->pending != NULL && sc_edit_is_empty(document->pending);
    if (document->pending != NULL)
        sc_edit_absorb(document->pending, edit);
    else
        sc_edit_free(push_step(document, g_steal_pointer(&owned)));
    announce_swap(document, edit, SC_CAUSE_EDIT);
    if (document->pending == NULL || first_of_transaction)
        announce_state(document);
    return true;
}

void sc_document_mirror(ScDocument *document, ScEdit *edit, ScCause cause)
{
    g_autoptr(ScEdit) owned = edit;
    g_assert(document->background == NULL);
    sc_edit_swap(edit, document->level);
    announce_swap(document, edit, cause);
}

void sc_document_show_light(ScDocument *document, ScEdit *edit)
{
    sc_document_mirror(document, edit, SC_CAUSE_LIGHT);
}

ScTransaction sc_document_transaction(const ScDocument *document)
{
    return document->pending != NULL ? document->last_transaction : 0;
}

static bool is_open(const ScDocument *document, ScTransaction transaction)
{
    return transaction != 0 && transaction == sc_document_transaction(document);
}

static void commit_any(ScDocument *document)
{
    sc_document_wait(document);
    sc_document_commit(document, document->last_transaction);
}

ScTransaction sc_document_begin(ScDocument *document, const char *name)
{
    commit_any(document);
    document->pending = sc_document_edit(document, name);
    return ++document->last_transaction;
}

void sc_document_commit(ScDocument *document, ScTransaction transaction)
{
    if (!is_open(document, transaction))
        return;
    g_autoptr(ScEdit) step = g_steal_pointer(&document->pending);
    sc_edit_drop_unchanged(step, document->level);
    g_autoptr(ScEdit) growth =
        sc_edit_is_empty(step) ? NULL : push_step(document, g_steal_pointer(&step));
    announce_swap(document, growth, SC_CAUSE_EDIT);
    announce_state(document);
}

void sc_document_rewind(ScDocument *document, ScTransaction transaction)
{
    if (!is_open(document, transaction))
        return;
    g_autoptr(ScEdit) so_far = document->pending;
    document->pending = sc_document_edit(document, sc_edit_name(so_far));
    sc_edit_swap(so_far, document->level);
    announce_swap(document, so_far, SC_CAUSE_REWIND);
}

void sc_document_rollback(ScDocument *document, ScTransaction transaction)
{
    sc_document_rewind(document, transaction);
    sc_document_commit(document, transaction);
}

bool sc_document_end(ScDocument *document, ScTransaction transaction, bool succeeded)
{
    if (!succeeded)
        sc_document_rewind(document, transaction);
    sc_document_commit(document, transaction);
    return succeeded;
}

void sc_document_join_steps(ScDocument *document, ScRevision between)
{
    ScHistory *history = document->history;
    const guint count = sc_history_length(history);
    if (count < 2 || sc_history_position(history) < count || between == document->saved ||
        sc_history_revision_after(history, count - 2) != between)
        return;
    sc_history_join_last(history, document->level);
    announce_state(document);
}

static bool has_pending_change(const ScDocument *document)
{
    return document->background != NULL ||
           (document->pending != NULL && !sc_edit_is_empty(document->pending));
}

bool sc_document_can_undo(const ScDocument *document)
{
    return has_pending_change(document) || sc_history_position(document->history) > 0;
}

bool sc_document_can_redo(const ScDocument *document)
{
    return !has_pending_change(document) &&
           sc_history_position(document->history) < sc_history_length(document->history);
}

void sc_document_go_to(ScDocument *document, guint position)
{
    commit_any(document);
    ScHistory *history = document->history;
    while (sc_history_position(history) > position)
        announce_swap(document, sc_history_undo(history, document->level), SC_CAUSE_HISTORY);
    while (sc_history_position(history) < MIN(position, sc_history_length(history)))
        announce_swap(document, sc_history_redo(history, document->level), SC_CAUSE_HISTORY);
    announce_state(document);
}

void sc_document_undo(ScDocument *document)
{
    commit_any(document);
    sc_document_go_to(document, MAX(sc_history_position(document->history), 1) - 1);
}

void sc_document_redo(ScDocument *document)
{
    commit_any(document);
    sc_document_go_to(document, sc_history_position(document->history) + 1);
}

ScLevel *sc_document_snapshot(ScDocument *document, ScRevision *revision)
{
    commit_any(document);
    *revision = sc_history_revision(document->history);
    return sc_level_copy(document->level);
}

void sc_document_mark_saved(ScDocument *document, const char *path, ScRevision revision)
{
    set_path(document, path);
    document->saved = revision;
    document->file_differs = false;
    announce_state(document);
}

void sc_document_set_file_differs(ScDocument *document, bool differs)
{
    if (differs == document->file_differs)
        return;
    document->file_differs = differs;
    announce_state(document);
}

bool sc_document_reload(ScDocument *document, const ScLevel *level, const char *name,
                        GError **error)
{
    sc_document_commit(document, sc_document_transaction(document));
    ScEdit *edit = sc_document_edit(document, name);
    sc_edit_skip_evaluation(edit);
    sc_edit_mark_replaces_light(edit);
    for (ScWalk walk = sc_level_walk_all(document->level, SC_ALL_KINDS); sc_walk_next(&walk);) {
        if (sc_level_find(level, sc_record_key(walk.record)) == NULL)
            sc_edit_remove(edit, sc_record_key(walk.record));
    }
    for (ScWalk walk = sc_level_walk_all(level, SC_ALL_KINDS); sc_walk_next(&walk);) {
        const ScRecord *old = sc_level_find(document->level, sc_record_key(walk.record));
        if (old == NULL || !sc_record_equal(old, walk.record))
            sc_edit_change(edit, walk.record);
    }
    if (!sc_document_apply(document, edit, error))
        return false;
    sc_level_set_unknown(document->level, sc_level_unknown(level));
    sc_document_mark_saved(document, document->path, sc_history_revision(document->history));
    return true;
}

bool sc_document_is_modified(const ScDocument *document)
{
    return document->file_differs || sc_document_has_changes(document);
}

bool sc_document_has_changes(const ScDocument *document)
{
    return has_pending_change(document) ||
           document->saved != sc_history_revision(document->history);
}
