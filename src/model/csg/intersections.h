/* The lines and corners in which the faces of brushes meet.
 *
 * Two faces get the same edge only if they decide every question about it alike. So rounding is
 * forgiven only where a whole face or line lies in a plane, which does not happen by chance. All
 * else is exact, however small the result, and corners that are too close are merged afterwards. */
#pragma once

#include "model/csg/solid.h"

/* The cosine over which two planes are parallel. */
#define SC_PARALLEL_COSINE (1 - 1e-7)
/* In units: corners this near are one. Brushes that are as near touch. */
#define SC_CORNER_DISTANCE 0.03

typedef struct {
    ScPoint from, to;
} ScSegment;

/* Whether they lie in one plane, looking either way. */
bool sc_faces_are_coplanar(const ScSolidFace *a, const ScSolidFace *b);
/* The line in which their planes meet, about as far as both faces reach. False if they cannot meet
 * in one. */
bool sc_faces_meet(const ScSolidFace *a, const ScSolidFace *b, ScSegment *line);
bool sc_plane_holds_line(ScPlane plane, const ScSegment *line);
/* Narrows `range`, in shares of the line, to the part that is in or on the solid. False if it
 * misses; if it just touches, the range may end a little before it starts. */
bool sc_convex_clip_line(const ScConvex *convex, const ScSegment *line, double range[2]);

/* Adds the planes of a solid that is near a corner to `planes` (ScPlane), if they are near too. */
void sc_convex_planes_near(const ScConvex *convex, ScPoint corner, GArray *planes);
/* Moves a corner to the first, in a fixed order, of those that these planes make near it. Returns
 * whether it moved. */
bool sc_corner_merge(ScPoint *corner, const GArray *planes);
