#include "model/geometry/convex.h"

#define HALF_SQUARE (4 * SC_MAX_CONVEX_COORDINATE)
/* In units: more than a float loses of any coordinate. */
#define ROUNDING 0.25F
/* The dot product above which two normals count as equal. */
#define PARALLEL 0.999999
/* A corner this near to a whole number was meant to be one. */
#define SNAP 1e-4

ScPointBox sc_point_box_empty(void)
{
    return (ScPointBox){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}};
}

ScPointBox sc_point_box_add(ScPointBox box, ScPoint point)
{
    for (int axis = 0; axis < 3; axis++) {
        box.min.raw[axis] = MIN(box.min.raw[axis], point.raw[axis]);
        box.max.raw[axis] = MAX(box.max.raw[axis], point.raw[axis]);
    }
    return box;
}

bool sc_point_box_overlap(const ScPointBox *a, const ScPointBox *b)
{
    for (int axis = 0; axis < 3; axis++) {
        if (a->min.raw[axis] > b->max.raw[axis] + SC_PLANE_EPSILON ||
            b->min.raw[axis] > a->max.raw[axis] + SC_PLANE_EPSILON)
            return false;
    }
    return true;
}

ScBounds sc_point_box_bounds(ScPointBox box)
{
    return sc_bounds_grow((ScBounds){sc_vec3(box.min.x, box.min.y, box.min.z),
                                     sc_vec3(box.max.x, box.max.y, box.max.z)},
                          ROUNDING);
}

static size_t size_for(guint count)
{
    return sizeof(ScPolygon) + count * sizeof(ScPoint);
}

static ScPolygon *polygon_new(gconstpointer source, guint room)
{
    ScPolygon *polygon = g_malloc(size_for(room));
    polygon->source = source;
    polygon->count = 0;
    return polygon;
}

ScPolygon *sc_polygon_of_plane(ScPlane plane, gconstpointer source)
{
    static const int signs[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const bool level = fabs(plane.normal.z) > M_SQRT1_2;
    ScPoint across = sc_point_cross((ScPoint){{level, 0, !level}}, plane.normal);
    across = sc_point_scale(across, HALF_SQUARE / sc_point_length(across));
    const ScPoint up = sc_point_cross(plane.normal, across);
    const ScPoint middle = sc_point_scale(plane.normal, plane.distance);
    ScPolygon *polygon = polygon_new(source, G_N_ELEMENTS(signs));
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        polygon->points[polygon->count++] =
            sc_point_step(sc_point_step(middle, across, signs[i][0]), up, signs[i][1]);
    return polygon;
}

ScPolygon *sc_polygon_copy(const ScPolygon *polygon)
{
    return g_memdup2(polygon, size_for(polygon->count));
}

GPtrArray *sc_polygon_list_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

ScPointBox sc_polygon_box(const ScPolygon *polygon)
{
    ScPointBox box = sc_point_box_empty();
    for (guint i = 0; i < polygon->count; i++)
        box = sc_point_box_add(box, polygon->points[i]);
    return box;
}

double sc_polygon_area(const ScPolygon *polygon)
{
    const ScPoint *points = polygon->points;
    double doubled = 0;
    for (guint i = 2; i < polygon->count; i++)
        doubled += sc_point_length(sc_point_cross(sc_point_sub(points[i - 1], points[0]),
                                                  sc_point_sub(points[i], points[0])));
    return doubled / 2;
}

ScPoint sc_polygon_centre(const ScPolygon *polygon)
{
    ScPoint centre = {0};
    for (guint i = 0; i < polygon->count; i++)
        centre = sc_point_step(centre, polygon->points[i], 1.0 / polygon->count);
    return centre;
}

/* Exactly 0 for a point in the plane. */
static double height_over(ScPlane plane, ScPoint point)
{
    const double height = sc_plane_height(plane, point);
    return fabs(height) > SC_PLANE_EPSILON ? height : 0;
}

ScPolygonPlace sc_polygon_place(const ScPolygon *polygon, ScPlane plane)
{
    ScPolygonPlace place = SC_POLYGON_IN_PLANE;
    for (guint i = 0; i < polygon->count; i++) {
        const double height = height_over(plane, polygon->points[i]);
        if (height != 0)
            place |= height > 0 ? SC_POLYGON_IN_FRONT : SC_POLYGON_BEHIND;
    }
    return place;
}

static ScPoint crossing(ScPlane plane, ScPoint from, ScPoint to, double share)
{
    ScPoint point = sc_point_step(from, sc_point_sub(to, from), share);
    /* Exact where it can be, so that whole numbers stay whole. */
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(plane.normal.raw[axis]) == 1)
            point.raw[axis] = plane.normal.raw[axis] * plane.distance;
    }
    return point;
}

ScPolygon *sc_polygon_cut(ScPolygon **polygon, ScPlane plane)
{
    g_autofree ScPolygon *whole = *polygon;
    /* Rounding can make a sliver cross more than twice. */
    ScPolygon *front = polygon_new(whole->source, 2 * whole->count);
    ScPolygon *back = polygon_new(whole->source, 2 * whole->count);
    for (guint i = 0; i < whole->count; i++) {
        const ScPoint point = whole->points[i];
        const ScPoint next = whole->points[(i + 1) % whole->count];
        const double height = height_over(plane, point);
        const double next_height = height_over(plane, next);
        if (height >= 0)
            front->points[front->count++] = point;
        if (height <= 0)
            back->points[back->count++] = point;
        if (height * next_height < 0) {
            const ScPoint middle = crossing(plane, point, next, height / (height - next_height));
            front->points[front->count++] = middle;
            back->points[back->count++] = middle;
        }
    }
    *polygon = back;
    return front;
}

ScPolygon *sc_polygon_clip(ScPolygon *polygon, ScPlane plane)
{
    const ScPolygonPlace place = polygon ? sc_polygon_place(polygon, plane) : SC_POLYGON_IN_FRONT;
    if (place == SC_POLYGON_ACROSS)
        g_free(sc_polygon_cut(&polygon, plane));
    else if (place == SC_POLYGON_IN_FRONT)
        g_clear_pointer(&polygon, g_free);
    return polygon;
}

ScPolygon *sc_convex_face(const ScPlane *planes, guint count, guint index, gconstpointer source)
{
    g_autofree ScPolygon *polygon = sc_polygon_of_plane(planes[index], source);
    for (guint i = 0; i < count; i++) {
        const ScPlane plane = planes[i];
        const ScPolygonPlace place = sc_polygon_place(polygon, plane);
        const bool alike = sc_point_dot(plane.normal, planes[index].normal) > PARALLEL;
        if (place == SC_POLYGON_IN_FRONT || (place == SC_POLYGON_IN_PLANE && (i < index || !alike)))
            return NULL;
        if (place == SC_POLYGON_ACROSS)
            g_free(sc_polygon_cut(&polygon, plane));
    }
    for (guint i = 0; i < 3 * polygon->count; i++) {
        double *value = &polygon->points[i / 3].raw[i % 3];
        *value = fabs(*value - round(*value)) < SNAP ? round(*value) : *value;
    }
    return g_steal_pointer(&polygon);
}
