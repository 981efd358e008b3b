/* Lights what an edit has just changed, within a bound on the wait. */
#pragma once

#include "editor/document.h"

/* The most rays that one relight traces, not counting those to point lights. */
#define SC_RELIGHT_RAYS 600000
/* The most vertices that are lit without shadows in one go. */
#define SC_ROUGH_LIGHT_VERTICES 150000

/* Bakes these brushes, and then these tiles if any tile is baked, as far as SC_RELIGHT_RAYS goes.
 * The rest keep their light, or get rough light if they have none, and `complete` is false. The
 * caller holds a transaction open. In a live document it traces nothing, since that follows. */
bool sc_relight_within_limit(ScDocument *document, const ScKey *keys, guint count, bool *complete,
                             GError **error);

/* Gives the sun, sky and lamps, without shadows or occlusion, to those records of `kinds` among
 * `keys` that have no light. Quick enough for each step of a drag. */
bool sc_light_roughly(ScDocument *document, const ScKey *keys, guint count, ScKinds kinds,
                      GError **error);
