#include "model/geometry/hull.h"

/* A hull must be thicker than this, or its opposite faces would count as one plane. */
#define MIN_THICKNESS (8 * SC_PLANE_EPSILON)

bool sc_plane_through(ScPoint a, ScPoint b, ScPoint c, ScPlane *plane)
{
    const ScPoint across = sc_point_cross(sc_point_sub(b, a), sc_point_sub(c, a));
    const double area = sc_point_length(across);
    const double base =
        MAX(sc_point_length(sc_point_sub(b, a)), sc_point_length(sc_point_sub(c, a)));
    if (!(area > SC_PLANE_EPSILON * base))
        return false;
    plane->normal = (ScPoint){{across.x / area, across.y / area, across.z / area}};
    plane->distance = sc_point_dot(plane->normal, a);
    return true;
}

static bool lies_in(ScPlane plane, ScPoint point)
{
    return fabs(sc_plane_height(plane, point)) <= SC_PLANE_EPSILON;
}

/* Turns the plane to face away from the points. Returns how far the furthest is behind it, or -1 if
 * they are on both sides. */
static double face_outwards(ScPlane *plane, const ScPoint *points, guint count)
{
    double above = 0;
    double below = 0;
    for (guint i = 0; i < count; i++) {
        const double height = sc_plane_height(*plane, points[i]);
        above = MAX(above, height);
        below = MAX(below, -height);
        if (MIN(above, below) > SC_PLANE_EPSILON)
            return -1;
    }
    if (above > below)
        *plane = (ScPlane){sc_point_scale(plane->normal, -1), -plane->distance};
    return MAX(above, below);
}

/* The point in the plane that is furthest from the line through two others, or from the first if
 * they are the same. */
static ScPoint furthest(ScPlane plane, const ScPoint *points, guint count, ScPoint a, ScPoint b)
{
    const ScPoint line = sc_point_sub(b, a);
    ScPoint best = a;
    double most = 0;
    for (guint i = 0; i < count; i++) {
        const ScPoint offset = sc_point_sub(points[i], a);
        const double gap =
            sc_point_length(sc_point_dot(line, line) > 0 ? sc_point_cross(line, offset) : offset);
        if (gap > most && lies_in(plane, points[i])) {
            most = gap;
            best = points[i];
        }
    }
    return best;
}

/* Three points that are close together tilt a plane by their rounding, so this takes it through
 * three of its points that are far apart. */
static ScPlane refit(ScPlane plane, const ScPoint *points, guint count, ScPoint start)
{
    const ScPoint a = furthest(plane, points, count, start, start);
    const ScPoint b = furthest(plane, points, count, a, a);
    ScPlane better;
    return sc_plane_through(a, b, furthest(plane, points, count, a, b), &better) &&
                   face_outwards(&better, points, count) > 0
               ? better
               : plane;
}

static bool is_known(const GArray *planes, ScPoint a, ScPoint b, ScPoint c)
{
    for (guint i = 0; i < planes->len; i++) {
        const ScPlane plane = g_array_index(planes, ScPlane, i);
        if (lies_in(plane, a) && lies_in(plane, b) && lies_in(plane, c))
            return true;
    }
    return false;
}

/* Tries every three points. Brushes have few, and this way cannot be led astray by rounding. */
GArray *sc_hull_planes(const ScPoint *points, guint count)
{
    g_autoptr(GArray) planes = g_array_new(FALSE, FALSE, sizeof(ScPlane));
    for (guint i = 0; i < count; i++) {
        for (guint j = i + 1; j < count; j++) {
            for (guint k = j + 1; k < count; k++) {
                ScPlane plane;
                if (!sc_plane_through(points[i], points[j], points[k], &plane))
                    continue;
                const double depth = face_outwards(&plane, points, count);
                if (depth >= 0 && depth < MIN_THICKNESS)
                    return NULL;
                if (depth < 0 || is_known(planes, points[i], points[j], points[k]))
                    continue;
                plane = refit(plane, points, count, points[i]);
                g_array_append_val(planes, plane);
            }
        }
    }
    return planes->len >= 4 ? g_steal_pointer(&planes) : NULL;
}
