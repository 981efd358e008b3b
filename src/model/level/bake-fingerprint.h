/* Tells whether a level's baked light still belongs to it. */
#pragma once

#include "model/level/level.h"

/* A digest of all that a bake works from: geometry, baked lights and the bake's settings. Names,
 * ids, hiding, locking and colour layers are no part of it. Files hold it, so the same level must
 * give the same text in every version. */
char *sc_bake_fingerprint(const ScLevel *level);

/* Whether two records of a kind differ in something that a bake of any quality works from. */
bool sc_bake_inputs_differ(const ScRecord *a, const ScRecord *b);

/* Whether any of that differs from what it was at the last whole bake. False when the level does
 * not record one. */
bool sc_bake_is_stale(const ScLevel *level);
