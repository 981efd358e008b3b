/* Takes materials that have few triangles in many regions out of those, so that one draw call
 * serves them all. They are then always drawn. */
#pragma once

#include "editor/exchange/atlas/surface-set.h"

/* Whether each triangle leaves its region. Free it with g_free(). */
bool *sc_choose_shared_triangles(const ScLevel *level, const ScSurfaceSet *set);
