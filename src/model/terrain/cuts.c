#include "model/terrain/cuts.h"

#include "model/csg/intersections.h"
#include "model/csg/surface.h"
#include "model/geometry/weld.h"

/* Tests of a polygon against a plane, for one chunk: about a second. */
#define MAX_WORK 50000000
/* How often a wall is divided from top to bottom, to carry light. */
#define MAX_COURSES 32
#define WALL_NORMAL_Y 0.5
/* Scaling a plane divides the tolerance of the kernel by as much. */
#define EXACTNESS 1024

typedef struct {
    const ScBrush *brush;
    ScBounds bounds; /* this and the pieces are in the terrain's own space */
    ScTerrainRange squares;
    GPtrArray *pieces;  /* ScConvex; this and the next are made when first needed */
    GPtrArray *linings; /* ScConvex of the adding brushes that it cuts, which show its faces */
} Cutter;

struct ScTerrainCuts {
    const ScLevel *level;
    const ScTerrain *terrain;
    GArray *cutters; /* Cutter */
    GPtrArray *near; /* Cutter */
    size_t work;
};

bool sc_brush_cuts_terrain(const ScBrush *brush, const ScTerrain *terrain)
{
    const ScRecord *cutter = &brush->tile.placed.record;
    const ScRecord *ground = &terrain->tile.placed.record;
    return brush->operation == SC_BRUSH_SUBTRACT && cutter->parent == ground->parent &&
           (ground->excluded || !cutter->excluded);
}

ScBounds sc_terrain_own_box(const ScTerrain *terrain, ScBounds bounds)
{
    ScBounds own = sc_bounds_empty();
    for (int i = 0; i < 8; i++)
        own = sc_bounds_add(own, sc_terrain_own_point(terrain, sc_bounds_corner(bounds, i)));
    return sc_bounds_grow(own, SC_WELD_DISTANCE);
}

static void clear_cutter(gpointer data)
{
    Cutter *cutter = data;
    g_clear_pointer(&cutter->pieces, g_ptr_array_unref);
    g_clear_pointer(&cutter->linings, g_ptr_array_unref);
}

ScTerrainCuts *sc_terrain_cuts_new(const ScLevel *level, const ScTerrain *terrain)
{
    ScTerrainCuts *cuts = g_new(ScTerrainCuts, 1);
    *cuts = (ScTerrainCuts){level, terrain, g_array_new(FALSE, FALSE, sizeof(Cutter)),
                            g_ptr_array_new()};
    g_array_set_clear_func(cuts->cutters, clear_cutter);
    for (ScWalk walk = sc_level_walk_all(level, SC_KIND_BIT(SC_KIND_BRUSH)); sc_walk_next(&walk);) {
        const ScBrush *brush = sc_brush_cast(walk.record);
        if (!sc_brush_cuts_terrain(brush, terrain))
            continue;
        const ScBounds own = sc_terrain_own_box(terrain, brush->bounds);
        const Cutter cutter = {brush, own, sc_terrain_squares_in(terrain, own, 1)};
        if (own.min.y <= terrain->own_bounds.max.y)
            g_array_append_val(cuts->cutters, cutter);
    }
    return cuts;
}

void sc_terrain_cuts_free(ScTerrainCuts *cuts)
{
    g_array_unref(cuts->cutters);
    g_ptr_array_unref(cuts->near);
    g_free(cuts);
}

bool sc_terrain_cuts_spend(ScTerrainCuts *cuts, size_t work)
{
    cuts->work += work;
    return cuts->work < MAX_WORK;
}

static ScPolygon *reversed(const ScPolygon *polygon)
{
    ScPolygon *copy = sc_polygon_copy(polygon);
    for (guint i = 0; i < polygon->count; i++)
        copy->points[i] = polygon->points[polygon->count - 1 - i];
    return copy;
}

static void face_to_own_space(const mat4s *matrix, ScSolidFace *face)
{
    const ScPoint origin = sc_point_from_cells(glms_vec3(matrix->col[3]));
    ScPoint axes[3];
    ScPoint normal;
    for (int i = 0; i < 3; i++) {
        axes[i] = (ScPoint){{matrix->col[i].x, matrix->col[i].y, matrix->col[i].z}};
        normal.raw[i] = sc_point_dot(axes[i], face->plane.normal);
    }
    const double length = sc_point_length(normal);
    face->plane = (ScPlane){sc_point_scale(normal, 1 / length),
                            -sc_plane_height(face->plane, origin) / length};
    for (guint each = 0; each < face->polygon->count; each++) {
        const ScPoint offset = sc_point_sub(face->polygon->points[each], origin);
        for (int i = 0; i < 3; i++)
            face->polygon->points[each].raw[i] =
                sc_point_dot(offset, axes[i]) / sc_point_dot(axes[i], axes[i]);
    }
    if (sc_matrix_is_mirrored(matrix)) {
        g_autofree ScPolygon *mirrored = face->polygon;
        face->polygon = reversed(mirrored);
    }
}

static GPtrArray *own_pieces(const ScTerrain *terrain, const ScBrush *brush)
{
    GPtrArray *pieces = sc_brush_pieces(brush);
    for (guint i = 0; i < pieces->len; i++) {
        ScConvex *piece = pieces->pdata[i];
        piece->box = sc_point_box_empty();
        for (guint each = 0; each < piece->faces->len; each++) {
            ScSolidFace *face = sc_convex_face_at(piece, each);
            face_to_own_space(&terrain->tile.placed.matrix, face);
            const ScPointBox box = sc_polygon_box(face->polygon);
            piece->box = sc_point_box_add(sc_point_box_add(piece->box, box.min), box.max);
        }
    }
    return pieces;
}

static void prepare(const ScTerrainCuts *cuts, Cutter *cutter)
{
    if (cutter->pieces != NULL)
        return;
    cutter->pieces = own_pieces(cuts->terrain, cutter->brush);
    cutter->linings = g_ptr_array_new_with_free_func((GDestroyNotify)sc_convex_free);
    const ScBounds reach = sc_bounds_grow(cutter->brush->bounds, SC_WELD_DISTANCE);
    for (ScWalk walk = sc_level_walk_all(cuts->level, SC_KIND_BIT(SC_KIND_BRUSH));
         sc_walk_next(&walk);) {
        const ScBrush *brush = sc_brush_cast(walk.record);
        if (sc_bounds_overlap(reach, brush->bounds) && brush->tile.visible &&
            sc_brush_cuts(cutter->brush, brush))
            g_ptr_array_extend_and_steal(cutter->linings, own_pieces(cuts->terrain, brush));
    }
}

static bool ranges_overlap(ScTerrainRange a, ScTerrainRange b)
{
    return MAX(a.first_x, b.first_x) <= MIN(a.last_x, b.last_x) &&
           MAX(a.first_z, b.first_z) <= MIN(a.last_z, b.last_z);
}

bool sc_terrain_cuts_focus(ScTerrainCuts *cuts, ScTerrainRange squares)
{
    cuts->work = 0;
    g_ptr_array_set_size(cuts->near, 0);
    for (guint i = 0; i < cuts->cutters->len; i++) {
        Cutter *cutter = &g_array_index(cuts->cutters, Cutter, i);
        if (ranges_overlap(cutter->squares, squares))
            g_ptr_array_add(cuts->near, cutter);
    }
    return cuts->near->len > 0;
}

/* How a polygon lies against a solid's face in its own plane. */
typedef struct {
    ScPoint normal;
    bool yields; /* to a solid on either side, and not only to one behind it */
} Facing;

/* Takes over the polygon. Returns its part behind the plane, or NULL. The part in front goes to
 * `rest`, which may be NULL. */
static ScPolygon *keep_behind(ScPolygon *polygon, Facing facing, ScPlane plane, GPtrArray *rest)
{
    ScPolygonPlace place = sc_polygon_place(polygon, plane);
    /* Rounding is forgiven only if all of it lies in the plane. A corner that was forgiven for one
     * polygon, and not for its neighbour, would leave a gap between them. */
    if (place != SC_POLYGON_IN_PLANE ||
        fabs(sc_point_dot(facing.normal, plane.normal)) < SC_PARALLEL_COSINE) {
        plane = (ScPlane){sc_point_scale(plane.normal, EXACTNESS), plane.distance * EXACTNESS};
        place = sc_polygon_place(polygon, plane);
    }
    if (place == SC_POLYGON_BEHIND ||
        (place == SC_POLYGON_IN_PLANE &&
         (facing.yields || sc_point_dot(facing.normal, plane.normal) > 0)))
        return polygon;
    ScPolygon *front =
        place == SC_POLYGON_ACROSS ? sc_polygon_cut(&polygon, plane) : g_steal_pointer(&polygon);
    if (rest != NULL)
        g_ptr_array_add(rest, front);
    else
        g_free(front);
    return polygon;
}

/* Replaces each polygon that reaches into the solid by its parts outside. */
static void subtract(ScTerrainCuts *cuts, GPtrArray *polygons, Facing facing, const ScConvex *solid)
{
    for (guint i = polygons->len; i-- > 0 && sc_terrain_cuts_spend(cuts, 1);) {
        const ScPointBox box = sc_polygon_box(polygons->pdata[i]);
        if (!sc_point_box_overlap(&box, &solid->box))
            continue;
        sc_terrain_cuts_spend(cuts, 4 * (size_t)solid->faces->len);
        g_autoptr(GPtrArray) outside = sc_polygon_list_new();
        g_autofree ScPolygon *inside = sc_polygon_copy(polygons->pdata[i]);
        for (guint each = 0; inside != NULL && each < solid->faces->len; each++)
            inside = keep_behind(inside, facing, sc_convex_face_at(solid, each)->plane, outside);
        if (inside == NULL)
            continue;
        g_ptr_array_remove_index(polygons, i);
        g_ptr_array_extend_and_steal(polygons, g_steal_pointer(&outside));
    }
}

static void subtract_all(ScTerrainCuts *cuts, GPtrArray *polygons, Facing facing,
                         const GPtrArray *solids, const ScConvex *but)
{
    for (guint i = 0; i < solids->len; i++) {
        if (solids->pdata[i] != but)
            subtract(cuts, polygons, facing, solids->pdata[i]);
    }
}

/* One triangle, and the column of ground under it. */
typedef struct {
    ScTerrainCuts *cuts;
    const GPtrArray *cutters;
    int half;
    ScPoint corners[3];
    ScPlane top, sides[3];
    ScPointBox box;
    GArray *shown;
} Column;

static void show(const Column *column, GPtrArray *polygons, const Cutter *cutter,
                 const ScSolidFace *face)
{
    for (guint i = 0; i < polygons->len; i++) {
        const ScCutPolygon shown = {g_steal_pointer(&polygons->pdata[i]), column->half,
                                    cutter != NULL ? cutter->brush : NULL, face};
        g_array_append_val(column->shown, shown);
    }
}

static void add_ground(const Column *column)
{
    ScPolygon *triangle = g_malloc0(sizeof(ScPolygon) + sizeof column->corners);
    triangle->count = 3;
    memcpy(triangle->points, column->corners, sizeof column->corners);
    g_autoptr(GPtrArray) polygons = sc_polygon_list_new();
    g_ptr_array_add(polygons, triangle);
    for (guint i = 0; i < column->cutters->len; i++)
        subtract_all(column->cuts, polygons, (Facing){column->top.normal},
                     ((const Cutter *)column->cutters->pdata[i])->pieces, NULL);
    show(column, polygons, NULL, NULL);
}

/* Takes over the wall. */
static void add_courses(const Column *column, const Cutter *cutter, ScPolygon *wall,
                        GPtrArray *polygons)
{
    double step = column->cuts->terrain->spacing;
    while (cutter->bounds.max.y - cutter->bounds.min.y > MAX_COURSES * step)
        step *= 2;
    step *= SC_UNITS_PER_CELL;
    const double top = floor(sc_polygon_box(wall).max.y / step);
    for (int i = 0; wall != NULL && i <= MAX_COURSES + 1; i++)
        wall = keep_behind(wall, (Facing){0}, (ScPlane){{{0, 1, 0}}, (top - i) * step}, polygons);
    if (wall != NULL)
        g_ptr_array_add(polygons, wall);
}

static void add_face(const Column *column, const Cutter *cutter, const ScConvex *piece,
                     const ScSolidFace *face)
{
    const ScPointBox box = sc_polygon_box(face->polygon);
    if (!sc_terrain_cuts_spend(column->cuts, 1) || !sc_point_box_overlap(&box, &column->box) ||
        sc_polygon_place(face->polygon, column->top) == SC_POLYGON_IN_PLANE)
        return;
    const Facing facing = {sc_point_scale(face->plane.normal, -1)};
    ScPolygon *buried = keep_behind(reversed(face->polygon), facing, column->top, NULL);
    for (int i = 0; buried != NULL && i < 3; i++)
        buried = keep_behind(buried, facing, column->sides[i], NULL);
    if (buried == NULL)
        return;
    g_autoptr(GPtrArray) polygons = sc_polygon_list_new();
    if (fabs(facing.normal.y) < WALL_NORMAL_Y)
        add_courses(column, cutter, buried, polygons);
    else
        g_ptr_array_add(polygons, buried);
    for (guint i = 0; i < column->cutters->len; i++) {
        const Cutter *other = column->cutters->pdata[i];
        const bool later = sc_brush_compare(other->brush, cutter->brush) > 0;
        subtract_all(column->cuts, polygons, (Facing){facing.normal, later}, other->pieces, piece);
    }
    subtract_all(column->cuts, polygons, facing, cutter->linings, NULL);
    show(column, polygons, cutter, face);
}

static void add_faces(const Column *column, const Cutter *cutter)
{
    for (guint i = 0; i < cutter->pieces->len; i++) {
        const ScConvex *piece = cutter->pieces->pdata[i];
        for (guint each = 0;
             sc_point_box_overlap(&piece->box, &column->box) && each < piece->faces->len; each++)
            add_face(column, cutter, piece, sc_convex_face_at(piece, each));
    }
}

static ScPlane plane_at(ScPoint point, ScPoint normal)
{
    normal = sc_point_scale(normal, 1 / sc_point_length(normal));
    return (ScPlane){normal, sc_point_dot(normal, point)};
}

static void shape_column(Column *column, const ScTerrainVertex corners[3])
{
    ScPoint *points = column->corners;
    column->box = sc_point_box_empty();
    for (int i = 0; i < 3; i++) {
        points[i] = sc_point_from_cells(
            sc_terrain_own_vertex(column->cuts->terrain, corners[i].x, corners[i].z));
        column->box = sc_point_box_add(column->box, points[i]);
    }
    column->box.min.y = -INFINITY;
    column->top = plane_at(points[0], sc_point_cross(sc_point_sub(points[1], points[0]),
                                                     sc_point_sub(points[2], points[0])));
    for (int i = 0; i < 3; i++) {
        const ScPoint edge = sc_point_sub(points[(i + 1) % 3], points[i]);
        column->sides[i] = plane_at(points[i], (ScPoint){{-edge.z, 0, edge.x}});
    }
}

static void clear_shown(gpointer data)
{
    g_free(((ScCutPolygon *)data)->polygon);
}

GArray *sc_terrain_cut_square(ScTerrainCuts *cuts, int x, int z)
{
    g_autoptr(GPtrArray) cutters = g_ptr_array_new();
    for (guint i = 0; i < cuts->near->len; i++) {
        Cutter *cutter = cuts->near->pdata[i];
        if (!ranges_overlap(cutter->squares, (ScTerrainRange){x, z, x, z}))
            continue;
        prepare(cuts, cutter);
        g_ptr_array_add(cutters, cutter);
    }
    if (cutters->len == 0)
        return NULL;
    Column column = {cuts, cutters, .shown = g_array_new(FALSE, FALSE, sizeof(ScCutPolygon))};
    g_array_set_clear_func(column.shown, clear_shown);
    ScTerrainVertex corners[2][3];
    sc_terrain_triangles(cuts->terrain, x, z, corners);
    for (; column.half < 2; column.half++) {
        shape_column(&column, corners[column.half]);
        if (!(sc_terrain_square_flags(cuts->terrain, x, z) & SC_SQUARE_HOLE))
            add_ground(&column);
        for (guint i = 0; i < cutters->len; i++)
            add_faces(&column, cutters->pdata[i]);
    }
    return column.shown;
}
