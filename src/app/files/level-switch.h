/* Leaving the open level, for another or to close the window, without losing work unawares. */
#pragma once

#include "app/workspace/workspace.h"
#include "editor/files/drafts.h"

/* What takes the open level's place. It is loaded first, so a file that fails costs no question. */
typedef struct {
    ScLevel *level; /* NULL closes the window */
    char *path;     /* NULL for an untitled level */
    char *base;     /* the file that it is an untitled copy of; may be NULL */
    char *stamp;
    bool modified;
    bool bake;      /* once it is open */
    ScDraft *draft; /* that it was recovered from; may be NULL */
    /* Reads `path` or `base` again, if a save has replaced that file meanwhile. */
    void (*reopen)(ScWorkspace *workspace, const char *const *paths);
} ScPendingLevel;

void sc_level_switch_init(ScWorkspace *workspace);
void sc_pending_level_clear(ScPendingLevel *pending_level);

/* Takes over what `pending_level` holds. Asks first if there is unsaved work. */
void sc_switch_level(ScWorkspace *workspace, ScPendingLevel pending_level);
