/* Copies of unsaved work, kept away from the user's file, that outlast a crash.
 *
 * A draft is a folder, which its program holds a lock on. The system drops the lock however the
 * program ends, so a draft that can be locked was left behind. */
#pragma once

#include "model/level/level.h"

typedef struct ScDraft ScDraft;

/* What a draft is a draft of. */
typedef struct {
    char *title;
    char *path;  /* NULL for an untitled level */
    char *stamp; /* of that file; may be NULL */
    gint64 time; /* of writing, in seconds since 1970 */
} ScDraftOrigin;

/* Where the user's drafts are. */
char *sc_drafts_folder(void);
/* The drafts (ScDraft) in `folder` that no running program holds, newest first, now locked. */
GPtrArray *sc_drafts_find_orphaned(const char *folder);

/* Touches no file until it is written. */
ScDraft *sc_draft_new(const char *folder);
ScDraft *sc_draft_ref(ScDraft *draft);
void sc_draft_unref(ScDraft *draft);
/* Its files go with the last reference, so that a write under way cannot bring them back. */
void sc_draft_discard(ScDraft *draft);

/* From any thread, one at a time. A failure leaves the draft before it whole. */
bool sc_draft_write(ScDraft *draft, const ScLevel *level, const ScDraftOrigin *origin,
                    GError **error);
/* These two are for a draft that was left behind. */
const ScDraftOrigin *sc_draft_origin(const ScDraft *draft);
ScLevel *sc_draft_open(const ScDraft *draft, GError **error);

void sc_draft_origin_clear(ScDraftOrigin *origin);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScDraft, sc_draft_unref)
