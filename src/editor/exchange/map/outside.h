/* The space that is connected to the void around a map. A map leaks if an entity stands in it. */
#pragma once

#include "editor/exchange/map/bsp.h"

typedef struct ScOutside ScOutside;

/* `bsp` must be built, and outlive it. */
ScOutside *sc_outside_new(const ScBsp *bsp);
void sc_outside_free(ScOutside *outside);

/* Grows with the number and the narrowness of the openings on the way out from `point`. INFINITY
 * if it is sealed in, or inside a brush. */
double sc_outside_cost(const ScOutside *outside, ScPoint point);
/* The narrowest place on that way, which must exist, or the last with walls around it if all are
 * wide. False if nothing surrounds any part of it. */
bool sc_outside_find_gap(const ScOutside *outside, ScPoint point, ScPoint *gap);
/* Whether a polygon with this normal faces the outside and nothing else. */
bool sc_outside_holds(const ScOutside *outside, const ScPolygon *polygon, ScPoint normal);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScOutside, sc_outside_free)
