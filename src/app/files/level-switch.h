/* Leaving the open level, for another or to close the window, without losing work unawares. */
#pragma once

#include "app/workspace/workspace.h"

/* What takes the open level's place. It is loaded first, so a file that fails costs no question. */
struct ScPendingLevel {
    ScLevel *level; /* NULL closes the window */
    char *path;     /* NULL for an untitled level */
    char *base;     /* the file that it is an untitled copy of; may be NULL */
    char *stamp;
    bool modified;
    bool bake;      /* once it is open */
    ScDraft *draft; /* that it was recovered from; may be NULL */
};

void sc_pending_level_clear(ScPendingLevel *pending_level);

/* Takes over what `pending_level` holds. Asks first if there is unsaved work. */
void sc_switch_level(ScWorkspace *workspace, ScPendingLevel pending_level);

/* Saving calls one of these when it has ended. They do nothing unless leaving waits for it. */
void sc_level_switch_after_save(ScWorkspace *workspace, const char *saved_path);
void sc_level_switch_cancel(ScWorkspace *workspace);
