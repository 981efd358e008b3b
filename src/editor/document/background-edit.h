/* Applies an edit to a copy of its level in another thread. */
#pragma once

#include "editor/document/edit.h"

typedef struct {
    ScEdit *edit;   /* applied, and ready for the history, unless there is an error */
    ScLevel *level; /* the copy */
    GError *error;
    GThread *thread;
    GSource *done;
} ScBackgroundEdit;

/* Takes over the edit. Once it is applied, the main loop calls `done`, which should wait for it and
 * free it. */
ScBackgroundEdit *sc_background_edit_start(ScEdit *edit, GSourceFunc done, gpointer data);
/* Blocks until it is applied. `done` is not called after this. */
void sc_background_edit_wait(ScBackgroundEdit *background);
/* After waiting. */
void sc_background_edit_free(ScBackgroundEdit *background);

/* Grows the grid to take in what an applied edit has added or moved, as a part of that edit.
 * Returns the growth as an applied edit of its own. */
ScEdit *sc_edit_finish_step(ScEdit *step, ScLevel *level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScBackgroundEdit, sc_background_edit_free)
