/* Whether a level holds a person's work: anything that importing, baking and working out visibility
 * would not bring back.
 *
 * `sconce import` stores a digest of each kind of record. A command that changes a kind renews its
 * digest, if that still matched. */
#pragma once

#include "model/level/level.h"

typedef enum {
    SC_WORK_NONE,
    /* It has no digests. Its parts are as they were imported, but its regions, grid, bake settings
     * and choice of materials may be a person's. */
    SC_WORK_POSSIBLE,
    SC_WORK_FOUND,
} ScWork;

ScWork sc_work_find(const ScLevel *level);

/* Those of `kinds` that match their digests. */
ScKinds sc_work_untouched(const ScLevel *level, ScKinds kinds);
/* Stores the digests of `kinds` in a level that has one import, and that no document holds. */
void sc_work_mark_untouched(ScLevel *level, ScKinds kinds);
