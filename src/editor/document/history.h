/* The applied edits of one level, which can be undone and redone, within a limit of memory. */
#pragma once

#include "editor/document/edit.h"

#define SC_DEFAULT_HISTORY_BYTES ((size_t)256 << 20U)

/* Names one state of the level. No two states ever get the same one, so comparing with that of the
 * last save tells whether there is unsaved work, whatever was undone in between. */
typedef uint64_t ScRevision;

#define SC_NO_REVISION 0

typedef struct ScHistory ScHistory;

ScHistory *sc_history_new(void);
void sc_history_free(ScHistory *history);
/* Forgets every step, and starts a new revision. */
void sc_history_clear(ScHistory *history);
/* Clears it, and leaves the freeing of its steps (ScEdit) to the caller. */
GPtrArray *sc_history_take_steps(ScHistory *history);

/* The oldest steps are dropped beyond this; the newest always stays. */
void sc_history_set_limit(ScHistory *history, size_t bytes);
size_t sc_history_bytes(const ScHistory *history);

/* Takes over an edit that was just applied to `level`, and drops what could have been redone. */
void sc_history_push(ScHistory *history, ScEdit *edit, const ScLevel *level);
/* Makes one step of the last two, which must be in effect. The state between them is lost. */
void sc_history_join_last(ScHistory *history, const ScLevel *level);
/* Each returns the edit that it swapped, or NULL if there is none. */
const ScEdit *sc_history_undo(ScHistory *history, ScLevel *level);
const ScEdit *sc_history_redo(ScHistory *history, ScLevel *level);

guint sc_history_length(const ScHistory *history);
/* How many of the steps are in effect. */
guint sc_history_position(const ScHistory *history);
const char *sc_history_name(const ScHistory *history, guint step);
ScRevision sc_history_revision(const ScHistory *history);
ScRevision sc_history_revision_after(const ScHistory *history, guint step);
