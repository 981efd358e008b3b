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

Land *land_new(void);
void land_free(Land *land);

LandPoint land_corner(const Land *land, guint triangle, int corner);
/* The first ground straight below `from`. Where there is none, its height is -INFINITY. */
LandPoint land_below(const Land *land, vec3s from);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Land, land_free)
