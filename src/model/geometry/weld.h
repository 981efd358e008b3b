/* Vertex welding: gives vertices that coincide one number, so that they can be matched across seams
 * and tiles. Numbers count up from 0 in order of first appearance. */
#pragma once

#include "model/geometry/space.h"

#include <glib.h>

/* Welds items that are equal byte for byte, so -0 is not 0, and they must have no padding. Returns
 * a number for each item, to be freed. `size` is 256 at most. */
guint *sc_weld_identical(gconstpointer items, size_t count, size_t size);

/* In cells: covers the rounding by which the edges of two tiles can differ. */
#define SC_WELD_DISTANCE 1e-3F

/* Welds positions that are within a distance of each other on every axis, one at a time. */
typedef struct ScWelder ScWelder;

/* `distance` is in cells, and under 1/64. `expected` positions fit without growing; it may be 0. */
ScWelder *sc_welder_new(float distance, size_t expected);
void sc_welder_free(ScWelder *welder);

/* The number of the point at `position`, which is a new one if none is near. */
guint sc_welder_add(ScWelder *welder, vec3s position);
/* The first position that the point was added with. */
vec3s sc_welder_position(const ScWelder *welder, guint point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScWelder, sc_welder_free)
