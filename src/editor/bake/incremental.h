/* Updates a bake after an edit, and traces only what the edit can change: a colour needs no rays,
 * the sun one for each vertex, a lamp or a tile only its surroundings. */
#pragma once

#include "editor/bake/lighting.h"

/* Takes over `before`, a bake of the whole level, or NULL to start from nothing, and marks what is
 * stale in `level`. It traces no rays. The result is `approximate` unless it will equal a fresh
 * bake once all that is traced. */
ScLighting *sc_lighting_follow(ScLighting *before, const ScLevel *level);
/* The same, and traces it all. */
ScLighting *sc_lighting_update(ScLighting *before, const ScLevel *level, ScProgress *progress,
                               GError **error);

/* Whether replacing one record by another, either of which may be NULL, can change a bake. */
bool sc_alters_light(const ScRecord *before, const ScRecord *after);
