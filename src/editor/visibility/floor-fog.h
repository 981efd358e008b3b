/* How far the zones' fog lets a camera see. INFINITY stands for no fog. */
#pragma once

#include "model/level/level.h"

/* At whichever detail sees furthest. */
float sc_zone_draw_distance(const ScZone *zone);
/* Of all the level's zones. */
float sc_furthest_fog_end(const ScLevel *level);
/* Whether some floors may get a shorter draw distance than this one. Not if it is beyond all fog,
 * for then the game does not stop drawing where the fog ends. */
bool sc_fog_shortens(const ScLevel *level, float draw_distance);
