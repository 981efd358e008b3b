/* Divides a polygon that may be concave into few convex ones. */
#pragma once

#include "model/geometry/space.h"

#include <glib.h>

/* `corners` (vec3s) lie in a plane with that normal, either way round. Returns a GArray of corners
 * for each part; NULL if the outline crosses itself or has no area. */
GPtrArray *sc_convex_parts(const GArray *corners, vec3s normal);
