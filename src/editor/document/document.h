/* The level that is open, with its history, its selection and its file. Main thread only.
 *
 * Signals:
 *   "changed" (const ScChange *)  the level changed; listeners mark themselves dirty
 *   "state-changed"               the history, the path or the need to save changed
 *   "applied-later" (const GError *)  see sc_document_apply_later(); NULL if it succeeded
 */
#pragma once

#include "editor/document/history.h"
#include "editor/document/selection.h"

#define SC_TYPE_DOCUMENT (sc_document_get_type())
G_DECLARE_FINAL_TYPE(ScDocument, sc_document, SC, DOCUMENT, GObject)

/* Holds a new, untitled level. */
ScDocument *sc_document_new(void);

/* Takes over another level, and forgets the history. `path` is NULL for an untitled level, which
 * counts as unsaved work if `modified`. */
void sc_document_reset(ScDocument *document, ScLevel *level, const char *path, bool modified);

/* Valid until the next reset. */
const ScLevel *sc_document_level(const ScDocument *document);
ScHistory *sc_document_history(const ScDocument *document);
ScSelection *sc_document_selection(const ScDocument *document);
const char *sc_document_path(const ScDocument *document);

/* The group that the user has entered, and the layer for new things; SC_NO_ID for none. Setting one
 * emits "state-changed". Each goes back to none when its record goes. */
ScId sc_document_open_group(const ScDocument *document);
ScId sc_document_current_layer(const ScDocument *document);
void sc_document_set_open_group(ScDocument *document, ScId group);
void sc_document_set_current_layer(ScDocument *document, ScId layer);

/* An edit of the document's level, to fill in and apply. New nodes go into that group or layer. */
ScEdit *sc_document_edit(ScDocument *document, const char *name);
/* Takes over the edit. It becomes an undo step, or part of the open transaction. An edit that
 * changes nothing is no step, and one that fails changes nothing. The grid grows to take in what a
 * step has added or moved. */
bool sc_document_apply(ScDocument *document, ScEdit *edit, GError **error);
/* The same in another thread, for an edit that moves thousands of things, as an undo step of its
 * own. The level stays as it is until then. Whatever else changes the document waits for it first.
 */
void sc_document_apply_later(ScDocument *document, ScEdit *edit);
bool sc_document_is_applying(const ScDocument *document);
/* Blocks until that edit is in the level. Call it before reading records in order to change them.
 */
void sc_document_wait(ScDocument *document);
/* Takes over an edit that only sets light that is not frozen, and is thus not checked. Such light
 * is derived, so this is no undo step and no change that needs saving. */
void sc_document_show_light(ScDocument *document, ScEdit *edit);
/* The same for a document that mirrors another, with finished records that follow a change there.
 */
void sc_document_mirror(ScDocument *document, ScEdit *edit, ScCause cause);

/* Edits between begin and commit show at once and become one undo step. Transactions do not nest:
 * begin, undo, redo and saving commit the open one. So a caller keeps the number that begin returns
 * (never 0), and commit and rollback do nothing once that transaction has ended. */
typedef guint ScTransaction;

ScTransaction sc_document_begin(ScDocument *document, const char *name);
void sc_document_commit(ScDocument *document, ScTransaction transaction);
void sc_document_rollback(ScDocument *document, ScTransaction transaction);
/* Commits or rolls back, and returns `succeeded`. */
bool sc_document_end(ScDocument *document, ScTransaction transaction, bool succeeded);
/* Takes back the transaction's edits so far and leaves it open, for a drag that starts afresh from
 * the original records on each step. */
void sc_document_rewind(ScDocument *document, ScTransaction transaction);
/* The open transaction, or 0. */
ScTransaction sc_document_transaction(const ScDocument *document);

/* Makes the newest step a part of the one before it, if that one led to `between`. A state that
 * was saved stays one that Undo can reach. */
void sc_document_join_steps(ScDocument *document, ScRevision between);

bool sc_document_can_undo(const ScDocument *document);
bool sc_document_can_redo(const ScDocument *document);
void sc_document_undo(ScDocument *document);
void sc_document_redo(ScDocument *document);
/* Undoes or redoes until `position` steps are in effect. */
void sc_document_go_to(ScDocument *document, guint position);

/* A save runs in the background while editing goes on, so it works on a copy, and afterwards
 * reports the revision that the copy had. */
ScLevel *sc_document_snapshot(ScDocument *document, ScRevision *revision);
void sc_document_mark_saved(ScDocument *document, const char *path, ScRevision revision);
/* Whether there is work that is not on disk: changes made here, or a file that differs. */
bool sc_document_is_modified(const ScDocument *document);
bool sc_document_has_changes(const ScDocument *document);

/* Another program has changed or removed the file, or put it back. A save or a reset ends this. */
void sc_document_set_file_differs(ScDocument *document, bool differs);
/* Takes on `level`, which is what the file holds now, as one undo step that counts as saved. */
bool sc_document_reload(ScDocument *document, const ScLevel *level, const char *name,
                        GError **error);
