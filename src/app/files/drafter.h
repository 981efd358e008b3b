/* Writes a draft of the open level soon after each change, for as long as it has unsaved work. */
#pragma once

#include "app/workspace.h"

ScDrafter *sc_drafter_new(ScWorkspace *workspace);
/* Leaves the draft on disk. */
void sc_drafter_free(ScDrafter *drafter);

/* Writes it now if there is unsaved work, and runs the main loop until that is done. */
void sc_drafter_flush(ScDrafter *drafter);
/* The user has saved the work or given it up. */
void sc_drafter_discard(ScDrafter *drafter);
/* Goes on with a recovered draft, so that the work is never without one. */
void sc_drafter_adopt(ScDrafter *drafter, ScDraft *draft);
/* Why the last draft could not be written, or NULL. It is tried again until it can. */
const char *sc_drafter_trouble(const ScDrafter *drafter);
