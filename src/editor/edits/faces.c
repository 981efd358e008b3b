#include "editor/edits/faces.h"

#include "editor/spatial/pick.h"
#include "model/csg/surface.h"

/* A pick is in floats, so its point and its normal are less exact than the kernel's. */
#define HIT_SLACK 0.25
#define HIT_PARALLEL 0.999
/* In the kernel's units: polygons with a narrower gap between them touch. */
#define GAP (4 * SC_PLANE_EPSILON)

static ScFace as_seen(const ScBrush *brush, const ScSolidFace *face)
{
    const bool cuts = brush->operation == SC_BRUSH_SUBTRACT;
    const double sign = cuts ? -1 : 1;
    return (ScFace){
        brush,          {sc_point_scale(face->plane.normal, sign), sign * face->plane.distance},
        face->material, sc_face_axes(brush, face, cuts),
        face->has_axes, face->round};
}

GArray *sc_faces_of(const ScBrush *brush)
{
    GArray *faces = g_array_new(FALSE, FALSE, sizeof(ScFace));
    g_autoptr(GPtrArray) pieces = sc_brush_pieces(brush);
    for (guint i = 0; i < pieces->len; i++) {
        const ScConvex *piece = pieces->pdata[i];
        for (guint each = 0; each < piece->faces->len; each++) {
            const ScFace face = as_seen(brush, sc_convex_face_at(piece, each));
            guint same = 0;
            while (same < faces->len &&
                   !sc_planes_equal(sc_faces_at(faces, same)->plane, face.plane))
                same++;
            if (same == faces->len)
                g_array_append_val(faces, face);
        }
    }
    return faces;
}

static ScFace face_of_brush_at(const ScBrush *brush, ScPoint point, ScPoint normal)
{
    ScFace best = {0};
    double best_facing = HIT_PARALLEL;
    g_autoptr(GPtrArray) pieces = sc_brush_pieces(brush);
    for (guint i = 0; i < pieces->len; i++) {
        const ScConvex *piece = pieces->pdata[i];
        bool holds = true;
        for (guint each = 0; each < piece->faces->len; each++)
            holds &= sc_plane_height(sc_convex_face_at(piece, each)->plane, point) < HIT_SLACK;
        for (guint each = 0; holds && each < piece->faces->len; each++) {
            const ScFace face = as_seen(brush, sc_convex_face_at(piece, each));
            const double facing = sc_point_dot(face.plane.normal, normal);
            if (facing > best_facing && fabs(sc_plane_height(face.plane, point)) < HIT_SLACK) {
                best = face;
                best_facing = facing;
            }
        }
    }
    return best;
}

ScFace sc_face_at(const ScLevel *level, ScHit hit)
{
    const ScBrush *brush = hit.found ? sc_brush_cast(sc_level_find(level, hit.key)) : NULL;
    if (brush == NULL)
        return (ScFace){0};
    const ScPoint point = sc_point_from_cells(hit.point);
    const ScPoint normal = {{hit.normal.x, hit.normal.y, hit.normal.z}};
    ScFace face = face_of_brush_at(brush, point, normal);
    if (face.brush != NULL)
        return face;
    const ScBounds near =
        sc_bounds_grow((ScBounds){hit.point, hit.point}, (float)(HIT_SLACK / SC_UNITS_PER_CELL));
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_BRUSH)); sc_walk_next(&walk);) {
        const ScBrush *cutter = sc_brush_cast(walk.record);
        if (!sc_brush_cuts(cutter, brush) || !sc_bounds_overlap(cutter->bounds, near) ||
            (face.brush != NULL && sc_brush_compare(cutter, face.brush) < 0))
            continue;
        const ScFace cut = face_of_brush_at(cutter, point, normal);
        face = cut.brush != NULL ? cut : face;
    }
    /* The back of a face that has two sides. */
    return face.brush != NULL ? face : face_of_brush_at(brush, point, sc_point_scale(normal, -1));
}

static GPtrArray *whole_polygons(const ScBrush *brush, ScPlane plane)
{
    GPtrArray *polygons = sc_polygon_list_new();
    g_autoptr(GPtrArray) pieces = sc_brush_pieces(brush);
    for (guint i = 0; i < pieces->len; i++) {
        const ScConvex *piece = pieces->pdata[i];
        for (guint each = 0; each < piece->faces->len; each++) {
            const ScSolidFace *face = sc_convex_face_at(piece, each);
            if (sc_planes_equal(as_seen(brush, face).plane, plane))
                g_ptr_array_add(polygons, sc_polygon_copy(face->polygon));
        }
    }
    return polygons;
}

/* What lies in the surface of the piece is the mouth of a cut, and no face. */
static void add_parts_inside(const ScConvex *piece, const GPtrArray *polygons, GPtrArray *parts)
{
    for (guint i = 0; i < polygons->len; i++) {
        ScPolygon *part = sc_polygon_copy(polygons->pdata[i]);
        for (guint each = 0; part != NULL && each < piece->faces->len; each++) {
            const ScPlane plane = sc_convex_face_at(piece, each)->plane;
            if (sc_polygon_place(part, plane) == SC_POLYGON_IN_PLANE)
                g_clear_pointer(&part, g_free);
            part = sc_polygon_clip(part, plane);
        }
        if (part != NULL)
            g_ptr_array_add(parts, part);
    }
}

GPtrArray *sc_face_polygons(const ScLevel *level, const ScFace *face)
{
    g_autoptr(GPtrArray) whole = whole_polygons(face->brush, face->plane);
    if (face->brush->operation != SC_BRUSH_SUBTRACT)
        return g_steal_pointer(&whole);
    GPtrArray *parts = sc_polygon_list_new();
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_BRUSH)); sc_walk_next(&walk);) {
        const ScBrush *brush = sc_brush_cast(walk.record);
        if (!sc_bounds_overlap(brush->bounds, face->brush->bounds) ||
            !sc_brush_cuts(face->brush, brush))
            continue;
        g_autoptr(GPtrArray) pieces = sc_brush_pieces(brush);
        for (guint i = 0; i < pieces->len; i++)
            add_parts_inside(pieces->pdata[i], whole, parts);
    }
    return parts;
}

/* Whether all of `other` is beyond one edge of `polygon`. Both are in a plane with this normal. */
static bool is_beyond_an_edge(const ScPolygon *polygon, const ScPolygon *other, ScPoint normal)
{
    const ScPoint centre = sc_polygon_centre(polygon);
    for (guint i = 0; i < polygon->count; i++) {
        const ScPoint from = polygon->points[i];
        ScPoint out =
            sc_point_cross(sc_point_sub(polygon->points[(i + 1) % polygon->count], from), normal);
        out = sc_point_scale(out, sc_point_dot(out, sc_point_sub(centre, from)) > 0 ? -1 : 1);
        double nearest = INFINITY;
        for (guint each = 0; each < other->count; each++)
            nearest = fmin(nearest, sc_point_dot(out, sc_point_sub(other->points[each], from)));
        if (nearest > GAP * sc_point_length(out))
            return true;
    }
    return false;
}

typedef struct {
    ScFace face;
    GPtrArray *polygons;
} Candidate;

static void clear_candidate(gpointer data)
{
    g_ptr_array_unref(((Candidate *)data)->polygons);
}

static bool touch(const Candidate *a, const Candidate *b)
{
    const ScPoint normal = a->face.plane.normal;
    if (!sc_bounds_overlap(sc_bounds_grow(a->face.brush->bounds, (float)GAP),
                           b->face.brush->bounds))
        return false;
    for (guint i = 0; i < a->polygons->len; i++) {
        for (guint each = 0; each < b->polygons->len; each++) {
            if (!is_beyond_an_edge(a->polygons->pdata[i], b->polygons->pdata[each], normal) &&
                !is_beyond_an_edge(b->polygons->pdata[each], a->polygons->pdata[i], normal))
                return true;
        }
    }
    return false;
}

static bool plane_meets_box(ScPlane plane, ScBounds box)
{
    const ScPoint size = sc_point_from_cells(sc_bounds_size(box));
    double reach = HIT_SLACK;
    for (int axis = 0; axis < 3; axis++)
        reach += fabs(plane.normal.raw[axis]) * size.raw[axis] / 2;
    return fabs(sc_plane_height(plane, sc_point_from_cells(sc_bounds_center(box)))) <= reach;
}

static void add_candidates(const ScLevel *level, const ScBrush *brush, ScPlane plane,
                           GArray *candidates)
{
    g_autoptr(GArray) faces = sc_faces_of(brush);
    for (guint i = 0; i < faces->len; i++) {
        const ScFace *face = sc_faces_at(faces, i);
        if (!sc_planes_equal(face->plane, plane))
            continue;
        const Candidate candidate = {*face, sc_face_polygons(level, face)};
        g_array_append_val(candidates, candidate);
    }
}

static GArray *sides_of_cylinder(const ScFace *first)
{
    GArray *sides = sc_faces_of(first->brush);
    for (guint i = sides->len; i-- > 0;) {
        const ScFace *side = sc_faces_at(sides, i);
        if (!side->round || sc_planes_equal(side->plane, first->plane))
            g_array_remove_index(sides, i);
    }
    return g_array_prepend_vals(sides, first, 1);
}

GArray *sc_faces_flood(const ScLevel *level, const ScFace *face)
{
    if (face->round)
        return sides_of_cylinder(face);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(candidates, clear_candidate);
    add_candidates(level, face->brush, face->plane, candidates);
    guint reached = candidates->len;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_BRUSH)); sc_walk_next(&walk);) {
        const ScBrush *brush = sc_brush_cast(walk.record);
        if (brush != face->brush && sc_is_selectable(walk.record) &&
            plane_meets_box(face->plane, brush->bounds))
            add_candidates(level, brush, face->plane, candidates);
    }
    /* Those that are reached move to the front, where they wait for their turn. */
    Candidate *all = (Candidate *)candidates->data;
    GArray *faces = g_array_new(FALSE, FALSE, sizeof(ScFace));
    for (guint i = 0; i < reached; i++) {
        g_array_append_val(faces, all[i].face);
        for (guint each = reached; each < candidates->len; each++) {
            const Candidate other = all[each];
            if (touch(&all[i], &other)) {
                all[each] = all[reached];
                all[reached++] = other;
            }
        }
    }
    return faces;
}
