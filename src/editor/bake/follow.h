/* Brings a lighting up to date with an edited level by keeping all that the edit leaves alone: a
 * colour takes no rays, the sun one for each vertex, a lamp or a tile only its surroundings. */
#pragma once

#include "editor/bake/lighting.h"

/* Takes over `before`, which is of the whole level, or NULL to start from nothing. The result is
 * `rough` unless it equals a fresh bake. */
ScLighting *sc_lighting_follow(ScLighting *before, const ScLevel *level, ScProgress *progress,
                               GError **error);

/* Whether replacing one record by another, either of which may be NULL, can change a bake. */
bool sc_alters_light(const ScRecord *before, const ScRecord *after);
