/* Writes a draft of the open level soon after each change, for as long as it has unsaved work. */
#pragma once

#include "app/workspace/workspace.h"

ScAutosave *sc_autosave_new(ScWorkspace *workspace);
/* Leaves the draft on disk. */
void sc_autosave_free(ScAutosave *autosave);

/* Writes it now if there is unsaved work, and runs the main loop until that is done. */
void sc_autosave_flush(ScAutosave *autosave);
/* The user has saved the work or given it up. */
void sc_autosave_discard(ScAutosave *autosave);
/* Goes on with a recovered draft, so that the work is never without one. */
void sc_autosave_adopt(ScAutosave *autosave, ScDraft *draft);
/* Why the last draft could not be written, or NULL. It is tried again until it can. */
const char *sc_autosave_error(const ScAutosave *autosave);
