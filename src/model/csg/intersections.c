#include "model/csg/intersections.h"

/* The sine of the angle under which a line runs along a plane; that of SC_PARALLEL_COSINE. */
#define PARALLEL_SINE 4.5e-4
/* The sine under which two planes have no line that doubles could find. */
#define MIN_SINE 1e-9
/* The volume of three normals under which their planes meet in a line, and not in a corner. */
#define MIN_VOLUME 1e-4
/* In units: what a float loses of a coordinate in a large level. */
#define ROUNDING 1e-3

bool sc_faces_are_coplanar(const ScSolidFace *a, const ScSolidFace *b)
{
    return a == b || (fabs(sc_point_dot(a->plane.normal, b->plane.normal)) > SC_PARALLEL_COSINE &&
                      (sc_polygon_place(a->polygon, b->plane) == SC_POLYGON_IN_PLANE ||
                       sc_polygon_place(b->polygon, a->plane) == SC_POLYGON_IN_PLANE));
}

static bool reaches(const ScPolygon *polygon, ScPlane plane)
{
    double low = INFINITY;
    double high = -INFINITY;
    for (guint i = 0; i < polygon->count; i++) {
        const double height = sc_plane_height(plane, polygon->points[i]);
        low = MIN(low, height);
        high = MAX(high, height);
    }
    return low <= SC_CORNER_DISTANCE && high >= -SC_CORNER_DISTANCE;
}

/* Where three planes meet, from how far `near` is over each. `volume` is that of the normals. */
static ScPoint meeting_point(const ScPoint normals[3], const double heights[3], ScPoint near,
                             double volume)
{
    for (int i = 0; i < 3; i++)
        near = sc_point_step(near, sc_point_cross(normals[(i + 1) % 3], normals[(i + 2) % 3]),
                             -heights[i] / volume);
    return near;
}

bool sc_faces_meet(const ScSolidFace *a, const ScSolidFace *b, ScSegment *line)
{
    if (!reaches(a->polygon, b->plane) || !reaches(b->polygon, a->plane))
        return false;
    const ScPoint across = sc_point_cross(a->plane.normal, b->plane.normal);
    const double sine = sc_point_length(across);
    if (sine < MIN_SINE || sc_faces_are_coplanar(a, b))
        return false;
    const ScPoint along = sc_point_scale(across, 1 / sine);
    double range[] = {-INFINITY, INFINITY};
    for (int side = 0; side < 2; side++) {
        const ScPolygon *polygon = (side == 0 ? a : b)->polygon;
        double low = INFINITY;
        double high = -INFINITY;
        for (guint i = 0; i < polygon->count; i++) {
            low = MIN(low, sc_point_dot(along, polygon->points[i]));
            high = MAX(high, sc_point_dot(along, polygon->points[i]));
        }
        range[0] = MAX(range[0], low);
        range[1] = MIN(range[1], high);
    }
    if (range[0] >= range[1])
        return false;
    /* Longer than the faces, so that their own planes decide where it ends. */
    const ScPoint normals[] = {a->plane.normal, b->plane.normal, along};
    const double heights[] = {-a->plane.distance, -b->plane.distance, 1 - range[0]};
    line->from = meeting_point(normals, heights, (ScPoint){0}, sine);
    line->to = sc_point_step(line->from, along, range[1] - range[0] + 2);
    return true;
}

bool sc_plane_holds_line(ScPlane plane, const ScSegment *line)
{
    const double start = sc_plane_height(plane, line->from);
    const double end = sc_plane_height(plane, line->to);
    return MAX(fabs(start), fabs(end)) <= SC_PLANE_EPSILON &&
           fabs(end - start) < PARALLEL_SINE * sc_point_length(sc_point_sub(line->to, line->from));
}

bool sc_convex_clip_line(const ScConvex *convex, const ScSegment *line, double range[2])
{
    const double slack = SC_PLANE_EPSILON / sc_point_length(sc_point_sub(line->to, line->from));
    for (guint i = 0; i < convex->faces->len && range[0] <= range[1] + slack; i++) {
        const ScPlane plane = sc_convex_face_at(convex, i)->plane;
        const double start = sc_plane_height(plane, line->from);
        const double end = sc_plane_height(plane, line->to);
        if (MAX(start, end) <= 0 || sc_plane_holds_line(plane, line))
            continue;
        if (MIN(start, end) > 0)
            return false;
        if (start > 0)
            range[0] = MAX(range[0], start / (start - end));
        else
            range[1] = MIN(range[1], start / (start - end));
    }
    return range[0] <= range[1] + slack;
}

void sc_convex_planes_near(const ScConvex *convex, ScPoint corner, GArray *planes)
{
    const guint before = planes->len;
    for (guint i = 0; i < convex->faces->len; i++) {
        const ScPlane *plane = &sc_convex_face_at(convex, i)->plane;
        const double height = sc_plane_height(*plane, corner);
        if (height > SC_CORNER_DISTANCE) {
            g_array_set_size(planes, before);
            return;
        }
        if (height >= -SC_CORNER_DISTANCE)
            g_array_append_vals(planes, plane, 1);
    }
}

bool sc_corner_merge(ScPoint *corner, const GArray *planes)
{
    /* Along no edge that a level is likely to have. */
    static const ScPoint order = {{1, M_1_PI, 1 / M_E / M_E}};
    const ScPlane *all = (const ScPlane *)planes->data;
    ScPoint best = *corner;
    for (guint a = 0; a < planes->len; a++) {
        /* Any other corner has a plane that misses this one. */
        if (fabs(sc_plane_height(all[a], *corner)) <= ROUNDING)
            continue;
        for (guint b = 0; b < planes->len; b++) {
            for (guint c = 0; c < b; c++) {
                const ScPoint normals[] = {all[a].normal, all[b].normal, all[c].normal};
                const double volume =
                    sc_point_dot(normals[0], sc_point_cross(normals[1], normals[2]));
                if (fabs(volume) < MIN_VOLUME)
                    continue;
                const double heights[] = {sc_plane_height(all[a], *corner),
                                          sc_plane_height(all[b], *corner),
                                          sc_plane_height(all[c], *corner)};
                const ScPoint other = meeting_point(normals, heights, *corner, volume);
                if (sc_point_length(sc_point_sub(other, *corner)) <= SC_CORNER_DISTANCE &&
                    sc_point_dot(order, other) < sc_point_dot(order, best))
                    best = other;
            }
        }
    }
    const bool moved = sc_point_dot(order, best) < sc_point_dot(order, *corner);
    *corner = best;
    return moved;
}
