/* Writes a draft of the open level soon after each change, for as long as it has unsaved work. */
#pragma once

#include "app/workspace/workspace.h"
#include "editor/files/drafts.h"

/* The draft stays on disk when the workspace goes. */
void sc_autosave_init(ScWorkspace *workspace);

/* Writes it now if there is unsaved work, and runs the main loop until that is done. */
void sc_autosave_flush(ScWorkspace *workspace);
/* The user has saved the work or given it up. */
void sc_autosave_discard(ScWorkspace *workspace);
/* Goes on with a recovered draft, so that the work is never without one. */
void sc_autosave_adopt(ScWorkspace *workspace, ScDraft *draft);
/* Why the last draft could not be written, or NULL. It is tried again until it can. */
const char *sc_autosave_error(const ScWorkspace *workspace);
