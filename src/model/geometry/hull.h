/* Convex hulls, as the planes that sc_convex_face() takes. In the kernel's units. */
#pragma once

#include "model/geometry/convex.h"

/* A cell of a level, in the kernel's units. */
#define SC_UNITS_PER_CELL 32.0

static inline ScPoint sc_point_from_cells(vec3s cells)
{
    return sc_point_scale((ScPoint){{cells.x, cells.y, cells.z}}, SC_UNITS_PER_CELL);
}

static inline vec3s sc_point_to_cells(ScPoint point)
{
    const ScPoint cells = sc_point_scale(point, 1 / SC_UNITS_PER_CELL);
    return sc_vec3((float)cells.x, (float)cells.y, (float)cells.z);
}

/* Its front is where the three run anticlockwise. False if they lie in a line. */
bool sc_plane_through(ScPoint a, ScPoint b, ScPoint c, ScPlane *plane);

/* The planes (ScPlane) that bound the points, facing out; NULL if they enclose nothing. The time
 * grows with the cube of `count`. */
GArray *sc_hull_planes(const ScPoint *points, guint count);
