/* Polygons to triangles, by ear clipping. */
#pragma once

#include "model/geometry/space.h"

#include <glib.h>

/* Three indices (uint32_t) into `points` for each triangle, wound as the polygon is. The polygon
 * may be concave, a little bent, or touch itself, as one with a slit to a hole does. One that
 * crosses itself still gets triangles, but they may overlap. */
GArray *sc_triangulate(const vec3s *points, guint count);
