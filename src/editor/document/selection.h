/* The records that the user is working on. Emits "changed" (no arguments). */
#pragma once

#include "model/level/level.h"

#include <glib-object.h>

#define SC_TYPE_SELECTION (sc_selection_get_type())
G_DECLARE_FINAL_TYPE(ScSelection, sc_selection, SC, SELECTION, GObject)

typedef enum {
    SC_SELECT_REPLACE,
    SC_SELECT_ADD,
    SC_SELECT_REMOVE,
    SC_SELECT_TOGGLE,
} ScSelectMode;

ScSelection *sc_selection_new(void);

guint sc_selection_count(const ScSelection *selection);
/* In level order, and valid until the selection changes. */
const ScKey *sc_selection_keys(const ScSelection *selection);
bool sc_selection_contains(const ScSelection *selection, ScKey key);
/* The box around what is selected; empty if none of it has a place. */
ScBounds sc_selection_bounds(const ScSelection *selection, const ScLevel *level);
/* The same with the surroundings that framing takes in: see sc_level_framed_bounds_of(). */
ScBounds sc_selection_framed_bounds(const ScSelection *selection, const ScLevel *level);

/* `keys` may be in any order, and may be the selection's own. */
void sc_selection_change(ScSelection *selection, ScSelectMode mode, const ScKey *keys, guint count);
void sc_selection_clear(ScSelection *selection);
/* Drops the keys that `level` no longer has. */
void sc_selection_prune(ScSelection *selection, const ScLevel *level);
