/* Convex polygons in a map's own space: Z is up, and lengths are in its units. In doubles, since
 * corners come from cutting planes far larger than the map. */
#pragma once

#include "model/space.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>

/* No corner of a brush may be further from the origin. */
#define SC_MAP_REACH 1e6
/* A point this near to a plane lies in it. */
#define SC_MAP_EPSILON 0.01

typedef union {
    struct {
        double x, y, z;
    };
    double raw[3];
} ScPoint;

typedef struct {
    ScPoint normal; /* unit length */
    double distance;
} ScPlane;

typedef struct {
    ScPoint min, max;
} ScPointBox;

typedef struct ScMapSide ScMapSide;

/* Freed with g_free(). */
typedef struct {
    const ScMapSide *side; /* what it is a part of */
    guint count;
    ScPoint points[]; /* anticlockwise from the front */
} ScPolygon;

typedef enum {
    SC_POLYGON_IN_PLANE = 0,
    SC_POLYGON_IN_FRONT = 1 << 0,
    SC_POLYGON_BEHIND = 1 << 1,
    SC_POLYGON_ACROSS = SC_POLYGON_IN_FRONT | SC_POLYGON_BEHIND,
} ScPolygonPlace;

/* from + direction * distance */
static inline ScPoint sc_point_step(ScPoint from, ScPoint direction, double distance)
{
    return (ScPoint){{from.x + direction.x * distance, from.y + direction.y * distance,
                      from.z + direction.z * distance}};
}

static inline ScPoint sc_point_scale(ScPoint point, double factor)
{
    return sc_point_step((ScPoint){0}, point, factor);
}

static inline ScPoint sc_point_sub(ScPoint a, ScPoint b)
{
    return sc_point_step(a, b, -1);
}

static inline double sc_point_dot(ScPoint a, ScPoint b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline ScPoint sc_point_cross(ScPoint a, ScPoint b)
{
    return (ScPoint){{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}};
}

static inline double sc_point_length(ScPoint point)
{
    return sqrt(sc_point_dot(point, point));
}

ScPointBox sc_point_box_empty(void);
ScPointBox sc_point_box_add(ScPointBox box, ScPoint point);
/* Boxes that touch overlap. */
bool sc_point_box_overlap(const ScPointBox *a, const ScPointBox *b);
/* In floats, for a box tree, and a little larger. */
ScBounds sc_point_box_bounds(ScPointBox box);

/* A square in `plane` that is larger than any map. */
ScPolygon *sc_polygon_of_plane(ScPlane plane, const ScMapSide *side);
ScPolygon *sc_polygon_copy(const ScPolygon *polygon);
/* A GPtrArray that owns its polygons. */
GPtrArray *sc_polygon_list_new(void);

ScPointBox sc_polygon_box(const ScPolygon *polygon);
double sc_polygon_area(const ScPolygon *polygon);
ScPoint sc_polygon_centre(const ScPolygon *polygon);
ScPolygonPlace sc_polygon_place(const ScPolygon *polygon, ScPlane plane);
/* Cuts a polygon that lies across `plane`. Returns the part in front, and puts the part behind in
 * the place of `*polygon`. */
ScPolygon *sc_polygon_cut(ScPolygon **polygon, ScPlane plane);
