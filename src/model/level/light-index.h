/* Finds the lights nearest to a place without looking at them all. */
#pragma once

#include "model/level/level.h"

typedef struct ScLightIndex ScLightIndex;

ScLightIndex *sc_light_index_new(void);
void sc_light_index_free(ScLightIndex *index);
/* Builds it again if the level's lights are not those that it holds. */
void sc_light_index_update(ScLightIndex *index, const ScLevel *level);

/* ScLight, in level order. */
const GPtrArray *sc_light_index_directional(const ScLightIndex *index);
/* Writes up to `count` lights that have a position, nearest first and then by id. Returns how
 * many. */
guint sc_light_index_nearest(const ScLightIndex *index, vec3s place, guint count,
                             const ScLight **nearest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLightIndex, sc_light_index_free)
