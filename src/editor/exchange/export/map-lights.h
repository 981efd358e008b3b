/* Lights and bake settings as the keys of ericw-tools: the reverse of what an import makes of them.
 */
#pragma once

#include "model/level/level.h"

/* Each returns keys and their values in turn. */
GStrv sc_map_keys_of_bake(const ScBakeSettings *bake);
/* Of a local light, or a directional one that is baked. */
GStrv sc_map_keys_of_light(const ScLevel *level, const ScLight *light);
