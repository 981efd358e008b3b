/* Lights what an edit has just changed, without keeping the user waiting. */
#pragma once

#include "editor/bake/bake.h"
#include "editor/document/document.h"

/* A relight is done at once if it takes at most so many rays, not counting those to point lights,
 * in a level of at most so many triangles, of which it has to build a ray scene. */
#define SC_RELIGHT_RAYS 150000
#define SC_RELIGHT_TRIANGLES 40000
/* The most vertices that are lit without shadows in one go. */
#define SC_ROUGH_LIGHT_VERTICES 150000

/* Bakes these brushes, and these tiles if any tile is baked. Beyond the limits they keep their
 * light, or get rough light if they have none, and the document emits "relight-wanted". The caller
 * holds a transaction open. In a live document it traces nothing, since that follows. */
bool sc_relight_or_defer(ScDocument *document, const ScKey *keys, guint count, GError **error);

/* A copy of the level with the settings that a relight bakes by. */
ScLevel *sc_level_to_relight(const ScLevel *level);
/* Takes in a relight of such a copy, except for what was moved, reshaped or lit since. */
void sc_edit_take_relight(ScEdit *edit, const ScLevel *copy, const ScBakeResult *result);

/* Gives the sun, sky and lamps, without shadows or occlusion, to those records of `kinds` among
 * `keys` that have no light. Quick enough for each step of a drag. */
bool sc_light_roughly(ScDocument *document, const ScKey *keys, guint count, ScKinds kinds,
                      GError **error);
