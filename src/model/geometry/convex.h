/* Convex polygons and the planes that clip them, of which brushes, CSG and BSP trees are made. In
 * doubles, since a brush's corners come from clipping squares far larger than any level.
 *
 * Tolerances suit the units of a Quake map, about 32 to a metre. */
#pragma once

#include "model/geometry/space.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>

/* No corner of a brush may be further from the origin. */
#define SC_MAX_CONVEX_COORDINATE 1e6
/* A point this near to a plane lies in it. */
#define SC_PLANE_EPSILON 0.01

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

/* Freed with g_free(). */
typedef struct {
    gconstpointer source; /* the caller's, such as a brush's face; the parts of a cut keep it */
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

/* Negative behind the plane. */
static inline double sc_plane_height(ScPlane plane, ScPoint point)
{
    return sc_point_dot(plane.normal, point) - plane.distance;
}

ScPointBox sc_point_box_empty(void);
ScPointBox sc_point_box_add(ScPointBox box, ScPoint point);
/* Boxes that touch overlap. */
bool sc_point_box_overlap(const ScPointBox *a, const ScPointBox *b);
/* In floats, for a box tree, and a little larger. */
ScBounds sc_point_box_bounds(ScPointBox box);

/* A square in `plane` that is larger than any brush. */
ScPolygon *sc_polygon_of_plane(ScPlane plane, gconstpointer source);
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
/* Takes over the polygon, which may be NULL. Returns its part in or behind the plane, or NULL. */
ScPolygon *sc_polygon_clip(ScPolygon *polygon, ScPlane plane);

/* One face of the convex solid behind all `planes`. NULL if that plane does not bound the solid; of
 * two equal planes, the first does. */
ScPolygon *sc_convex_face(const ScPlane *planes, guint count, guint index, gconstpointer source);
