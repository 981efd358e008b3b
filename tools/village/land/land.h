/* The island's surface as one mesh without cracks, before it is covered and cut into tiles. */
#pragma once

#include "land/plan.h"

typedef struct {
    vec3s position, normal;
} LandPoint;

typedef struct {
    int corners[3];
} LandTriangle;

typedef struct {
    GArray *points;    /* LandPoint */
    GArray *triangles; /* LandTriangle; the two of a quad follow each other */
} Land;

typedef struct {
    float lowest, highest;
} LandHeights;

Land *land_new(void);
void land_free(Land *land);

LandPoint land_corner(const Land *land, guint triangle, int corner);
/* The first ground straight below `from`. Where there is none, its height is -INFINITY. */
LandPoint land_below(const Land *land, vec3s from);
/* The same for the ceiling above; where there is none, its height is INFINITY. */
LandPoint land_above(const Land *land, vec3s from);
/* Of the ground below `from`, and below four points at `radius` from it. */
LandHeights land_heights_around(const Land *land, vec3s from, float radius);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Land, land_free)
