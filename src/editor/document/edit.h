/* A change to a level: copy, change, check, swap.
 *
 * An edit collects changed copies without touching the level. Applying swaps them in, and leaves
 * the edit holding what they replaced, so undo and redo are that same swap again.
 *
 * Baked light is no part of an edit that leaves it alone: the history holds such records without
 * it, and a swap passes the level's present light on to the record that comes in. */
#pragma once

#include "model/level/level.h"

typedef struct ScEdit ScEdit;

typedef enum {
    SC_CAUSE_EDIT,
    SC_CAUSE_REWIND,  /* the open transaction was taken back */
    SC_CAUSE_HISTORY, /* undo or redo */
    SC_CAUSE_LIGHT,   /* only baked light changed, to follow an earlier change */
} ScCause;

/* What one swap did. */
typedef struct {
    ScKinds kinds;   /* of every record that was added, changed or removed */
    ScKinds resized; /* of those that were added or removed */
    const ScKey *keys;
    guint key_count; /* 0 when the whole level was replaced */
    ScCause cause;
    bool replaces_light; /* see sc_edit_mark_replaces_light() */
} ScChange;

/* `name` is shown in the history. `level` must not change before the edit is applied to it. */
ScEdit *sc_edit_new(const ScLevel *level, const char *name);
void sc_edit_free(ScEdit *edit);

const ScLevel *sc_edit_level(const ScEdit *edit);
const char *sc_edit_name(const ScEdit *edit);
bool sc_edit_is_empty(const ScEdit *edit);
/* How many records it adds, changes or removes. */
guint sc_edit_size(const ScEdit *edit);

/* An unfinished copy to change, which the edit owns. Asking twice gives the same copy. */
ScRecord *sc_edit_change(ScEdit *edit, const ScRecord *record);
/* Where the nodes that are added from now on go, if they are in no group and part of no import.
 * Either may be SC_NO_ID. */
void sc_edit_set_destination(ScEdit *edit, ScId group, ScId layer);
/* Takes over an unfinished record, and gives it the next free id. */
ScKey sc_edit_add(ScEdit *edit, ScRecord *record);
void sc_edit_remove(ScEdit *edit, ScKey key);
/* What the level will hold under `key`; unfinished if this edit changes it. */
const ScRecord *sc_edit_find(const ScEdit *edit, ScKey key);

/* sc_edit_change() that keeps the type of `record`. */
#define SC_EDIT(Type, edit, record) ((Type *)sc_edit_change((edit), SC_RECORD(record)))

/* Finishes and checks the copies, and swaps them in. On failure the level is as it was. Copies
 * that turn out to equal their originals are dropped. Light and paint that the edit leaves alone
 * are resampled if it changes the vertices under them.
 *
 * Nodes are given in the level's space, and one whose group changes stays where it is. Members
 * follow their group unless the edit moves them too. Changing or removing an instance does that to
 * its original, and so to every linked copy, but for light and paint. */
bool sc_edit_apply(ScEdit *edit, ScLevel *level, GError **error);
/* For an edit that brings all the records of another level, which need no evaluation. */
void sc_edit_skip_evaluation(ScEdit *edit);
bool sc_edit_skips_evaluation(const ScEdit *edit);
/* For an edit that brings the light of the whole level, which is then to be shown as it is. */
void sc_edit_mark_replaces_light(ScEdit *edit);

/* The rest is for the document and its history, and takes applied edits. */

/* Undoes the edit, or redoes it. */
void sc_edit_swap(ScEdit *edit, ScLevel *level);
/* Makes `edit` undo `later` as well. */
void sc_edit_absorb(ScEdit *edit, const ScEdit *later);
/* For an edit that goes on with a copy of its level. */
void sc_edit_set_level(ScEdit *edit, const ScLevel *level);
/* The box round what the edit has added, moved or reshaped; empty for one that skips evaluation. */
ScBounds sc_edit_moved_bounds(const ScEdit *edit, const ScLevel *level);
/* Forgets records that the level holds again in equal form. */
void sc_edit_drop_unchanged(ScEdit *edit, const ScLevel *level);
/* Describes the last swap. The keys belong to the edit. */
ScChange sc_edit_describe(const ScEdit *edit, const ScLevel *level);
/* Lets go of the light that the next swap does not need. Returns the memory that the edit then
 * keeps alive besides that of `level`. */
size_t sc_edit_pack(ScEdit *edit, const ScLevel *level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScEdit, sc_edit_free)
