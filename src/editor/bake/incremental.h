/* Updates a bake after an edit, and traces only what the edit can change: a colour needs no rays,
 * the sun one for each vertex, a lamp or a tile only its surroundings. */
#pragma once

#include "editor/bake/lighting.h"

/* Takes over `before`, a bake of the whole level, or NULL to start from nothing. The result is
 * marked `approximate` unless it equals a fresh bake. */
ScLighting *sc_lighting_update(ScLighting *before, const ScLevel *level, ScProgress *progress,
                               GError **error);

/* Whether replacing one record by another, either of which may be NULL, can change a bake. */
bool sc_alters_light(const ScRecord *before, const ScRecord *after);
