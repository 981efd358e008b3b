#include "model/csg/surface.h"

#include "model/csg/face-mesh.h"
#include "model/geometry/box-tree.h"
#include "model/geometry/mesh-builder.h"

#include <glib/gi18n.h>

/* The cosine over which two planes that meet are one. */
#define COPLANAR (1 - 1e-7)
/* Keeps a huge brush, such as a sea, from making millions of triangles. */
#define MAX_DIVISIONS 64
/* Tests of a point against a piece, for one brush: about a second. */
#define MAX_WORK 50000000
/* A corner of a cut is rounding if it moves a point less than this. */
#define WELD (4 * SC_PLANE_EPSILON)
/* The cosine of the sharpest edge that is smoothed, which is just over 60 degrees. */
#define CREASE 0.499

typedef struct {
    const ScConvex *convex;
    const ScSolid *solid;
    double step; /* between its brush's vertices */
    bool cuts_own, hides_own, covers_own;
} Piece;

typedef enum {
    BEHIND = 1 << 0,
    IN_FRONT = 1 << 1,
} Sides;

typedef struct {
    const ScSolid *own;
    GArray *pieces; /* Piece, in the order of their brushes */
    ScBoxTree *tree;
    Sides *sides; /* for each piece, at the last place that was tested */
    ScMeshBuilder *builder;
    size_t work;
} Surface;

/* A face of the brush, or the reversed face of one that cuts it. */
typedef struct {
    guint piece;
    const ScSolidFace *source;
    ScPlane plane;
    bool is_cut;
} Face;

static ScId authored_id(const ScBrush *brush)
{
    const ScRecord *record = &brush->tile.placed.record;
    return record->original != SC_NO_ID ? record->original : record->id;
}

int sc_brush_compare(const ScBrush *a, const ScBrush *b)
{
    const gint64 keys[][2] = {{a->order, b->order},
                              {authored_id(a), authored_id(b)},
                              {a->tile.placed.record.owner, b->tile.placed.record.owner}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    }
    return 0;
}

bool sc_brush_cuts(const ScBrush *cutter, const ScBrush *brush)
{
    const ScRecord *first = &brush->tile.placed.record;
    const ScRecord *second = &cutter->tile.placed.record;
    return cutter->operation == SC_BRUSH_SUBTRACT && brush->operation == SC_BRUSH_ADD &&
           first->parent == second->parent && (first->excluded || !second->excluded) &&
           sc_brush_compare(brush, cutter) < 0;
}

/* Only where the game would neither draw the face, nor miss it for shadows or collision. */
static bool hides(const ScSolid *solid, const ScSolid *other)
{
    const ScTile *tile = &solid->brush->tile;
    const ScTile *hidden = &other->brush->tile;
    /* Two brushes of the same water or glass are one body. */
    const bool fills =
        solid->opaque || (solid->blended != SC_NO_ID && solid->blended == other->blended);
    return solid != other && solid->brush->operation == SC_BRUSH_ADD &&
           !other->brush->keeps_hidden_faces && fills && tile->visible &&
           (tile->solid || !hidden->solid) && (tile->casts_shadow || !hidden->casts_shadow) &&
           (hidden->placed.record.excluded || !tile->placed.record.excluded);
}

static const Piece *piece_at(const Surface *surface, guint index)
{
    return &g_array_index(surface->pieces, Piece, index);
}

static double step_of(const ScBrush *brush)
{
    const float longest = glms_vec3_max(sc_bounds_size(brush->bounds));
    float step = brush->form.max_edge;
    while (longest > MAX_DIVISIONS * step)
        step *= 2;
    return step * SC_UNITS_PER_CELL;
}

/* Which sides of the face are in the piece, at a place that is an endlessly small step along
 * `nudge` from `point`. */
static Sides sides_in(const ScConvex *convex, const Face *face, ScPoint point, ScPoint nudge)
{
    Sides sides = BEHIND | IN_FRONT;
    for (guint i = 0; i < convex->faces->len; i++) {
        const ScPlane *plane = &sc_convex_face_at(convex, i)->plane;
        const double height = sc_plane_height(*plane, point);
        if (height < -SC_PLANE_EPSILON)
            continue;
        if (height > SC_PLANE_EPSILON)
            return 0;
        const double facing = sc_point_dot(plane->normal, face->plane.normal);
        const double pace = sc_point_dot(plane->normal, nudge);
        if (fabs(facing) > COPLANAR)
            sides &= facing > 0 ? BEHIND : IN_FRONT;
        else if ((pace != 0 ? pace : height) > 0)
            return 0;
    }
    return sides;
}

/* The sides of `near[index]` that no brush cuts away. */
static Sides uncut(const Surface *surface, const GArray *near, guint index)
{
    const guint *numbers = (const guint *)near->data;
    const ScBrush *brush = piece_at(surface, numbers[index])->solid->brush;
    Sides sides = surface->sides[numbers[index]];
    for (guint i = index + 1; sides != 0 && i < near->len; i++) {
        if (surface->sides[numbers[i]] != 0 &&
            sc_brush_cuts(piece_at(surface, numbers[i])->solid->brush, brush))
            sides &= ~surface->sides[numbers[i]];
    }
    return sides;
}

/* Whether the face is part of the surface there. `near` has every piece that may hold the place. */
static bool shows(Surface *surface, const Face *face, const GArray *near, ScPoint point,
                  ScPoint nudge)
{
    if (sides_in(piece_at(surface, face->piece)->convex, face, point, nudge) == 0)
        return false;
    const guint *numbers = (const guint *)near->data;
    Sides whole = 0;
    Sides cut = 0;
    guint last_cutter = G_MAXUINT;
    surface->work += near->len;
    for (guint i = 0; i < near->len; i++) {
        const Piece *piece = piece_at(surface, numbers[i]);
        const Sides sides = surface->sides[numbers[i]] =
            sides_in(piece->convex, face, point, nudge);
        whole |= piece->solid == surface->own ? sides : 0;
        cut |= piece->cuts_own ? sides : 0;
        last_cutter = piece->cuts_own && (sides & IN_FRONT) ? numbers[i] : last_cutter;
    }
    if (!(whole & ~cut & BEHIND) ||
        (face->is_cut ? !(whole & IN_FRONT) || last_cutter != face->piece
                      : (whole & IN_FRONT) != 0))
        return false;
    for (guint i = 0; i < near->len; i++) {
        const Piece *piece = piece_at(surface, numbers[i]);
        if (piece->hides_own &&
            (uncut(surface, near, i) & (piece->covers_own ? BEHIND | IN_FRONT : IN_FRONT)))
            return false;
    }
    return true;
}

static GArray *pieces_near(const Surface *surface, ScPoint a, ScPoint b)
{
    return sc_box_tree_find(surface->tree,
                            sc_point_box_bounds(sc_point_box_add((ScPointBox){a, a}, b)));
}

/* Adds the shares of the way at which a line enters and leaves a piece. */
static void add_stops(const ScConvex *convex, ScPoint from, ScPoint to, double slack, GArray *stops)
{
    double range[] = {0, 1};
    for (guint i = 0; i < convex->faces->len; i++) {
        const ScPlane plane = sc_convex_face_at(convex, i)->plane;
        const double start = sc_plane_height(plane, from);
        const double end = sc_plane_height(plane, to);
        if (MIN(start, end) > SC_PLANE_EPSILON)
            return;
        if (start > SC_PLANE_EPSILON)
            range[0] = MAX(range[0], MIN(start / (start - end), 1));
        else if (end > SC_PLANE_EPSILON)
            range[1] = MIN(range[1], MAX(start / (start - end), 0));
    }
    if (range[0] <= range[1] + slack)
        g_array_append_vals(stops, range, 2);
}

static int compare_stops(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The finest of the brushes that meet there, so that all of them divide an edge alike. */
static double step_at(const Surface *surface, const GArray *near, ScPoint point)
{
    double step = step_of(surface->own->brush);
    for (guint i = 0; i < near->len; i++) {
        const Piece *piece = piece_at(surface, g_array_index(near, guint, i));
        if (piece->step < step && piece->solid->brush->operation == SC_BRUSH_ADD &&
            sc_convex_holds(piece->convex, point))
            step = piece->step;
    }
    return step;
}

/* Adds the stretches of a line in the face that have the surface on one side only. */
static void trace_line(Surface *surface, const Face *face, ScPoint from, ScPoint to,
                       ScFaceMesh *mesh)
{
    const ScPoint line = sc_point_sub(to, from);
    const double length = sc_point_length(line);
    if (length <= WELD)
        return;
    g_autoptr(GArray) near = pieces_near(surface, from, to);
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < near->len; i++)
        add_stops(piece_at(surface, g_array_index(near, guint, i))->convex, from, to,
                  SC_PLANE_EPSILON / length, stops);
    surface->work += near->len;
    g_array_sort(stops, compare_stops);
    const ScPoint left = sc_point_cross(face->plane.normal, line);
    double start = 0;
    for (guint i = 0; i <= stops->len && surface->work < MAX_WORK; i++) {
        const double stop = i < stops->len ? g_array_index(stops, double, i) : 1;
        if (i < stops->len && MIN(stop - start, 1 - stop) * length <= WELD)
            continue;
        const ScPoint middle = sc_point_step(from, line, (start + stop) / 2);
        g_autoptr(GArray) here = pieces_near(surface, middle, middle);
        if (shows(surface, face, here, middle, left) !=
            shows(surface, face, here, middle, sc_point_scale(left, -1)))
            sc_face_mesh_add_edge(mesh, sc_point_step(from, line, start),
                                  stop < 1 ? sc_point_step(from, line, stop) : to,
                                  step_at(surface, here, middle));
        start = stop;
    }
}

/* The surface can end only at the edge of the face, or where that meets another piece. */
static void trace_outline(Surface *surface, const Face *face, ScFaceMesh *mesh)
{
    const ScPointBox box = sc_polygon_box(face->source->polygon);
    g_autoptr(GArray) near = pieces_near(surface, box.min, box.max);
    for (guint i = 0; i < near->len; i++) {
        const ScConvex *convex = piece_at(surface, g_array_index(near, guint, i))->convex;
        g_autofree ScPolygon *section = sc_polygon_copy(face->source->polygon);
        for (guint each = 0; section != NULL && each < convex->faces->len; each++)
            section = sc_polygon_clip(section, sc_convex_face_at(convex, each)->plane);
        for (guint each = 0; section != NULL && each < section->count; each++)
            trace_line(surface, face, section->points[each],
                       section->points[(each + 1) % section->count], mesh);
    }
}

/* Whether no brush lies against a face, next to a point of it. */
static bool is_open(const Surface *surface, const GArray *near, const ScSolidFace *face,
                    ScPoint point)
{
    const ScPoint inwards = sc_point_sub(sc_polygon_centre(face->polygon), point);
    const ScPoint beside =
        sc_point_step(point, inwards, 4 * WELD / MAX(sc_point_length(inwards), 4 * WELD));
    const ScPoint over = sc_point_step(beside, face->plane.normal, WELD);
    for (guint i = 0; i < near->len; i++) {
        const Piece *piece = piece_at(surface, g_array_index(near, guint, i));
        if ((piece->hides_own || piece->solid == surface->own) &&
            sc_convex_holds(piece->convex, over))
            return false;
    }
    return true;
}

/* The mean of the smooth brushes' faces that meet at a point at a shallow angle, each way once. */
static ScPoint smooth_normal(const Surface *surface, ScPoint facing, ScPoint point)
{
    g_autoptr(GArray) near = pieces_near(surface, point, point);
    g_autoptr(GArray) normals = g_array_new(FALSE, FALSE, sizeof(ScPoint));
    g_array_append_val(normals, facing);
    ScPoint sum = facing;
    for (guint i = 0; i < near->len; i++) {
        const Piece *piece = piece_at(surface, g_array_index(near, guint, i));
        const ScBrush *brush = piece->solid->brush;
        if (!brush->smooth || brush->operation != SC_BRUSH_ADD ||
            !sc_convex_holds(piece->convex, point))
            continue;
        for (guint each = 0; each < piece->convex->faces->len; each++) {
            const ScSolidFace *face = sc_convex_face_at(piece->convex, each);
            const ScPoint normal = face->plane.normal;
            bool counts = sc_plane_height(face->plane, point) > -WELD &&
                          sc_point_dot(normal, facing) > CREASE;
            for (guint known = 0; counts && known < normals->len; known++)
                counts = sc_point_dot(g_array_index(normals, ScPoint, known), normal) < COPLANAR;
            if (counts && is_open(surface, near, face, point)) {
                g_array_append_val(normals, normal);
                sum = sc_point_step(sum, normal, 1);
            }
        }
    }
    return sum;
}

static ScVertex vertex_at(const Surface *surface, const Face *face, const ScTextureAxes *axes,
                          ScPoint point)
{
    const ScBrush *brush = surface->own->brush;
    const ScPoint facing = brush->smooth && !face->is_cut
                               ? smooth_normal(surface, face->plane.normal, point)
                               : face->plane.normal;
    vec3s normal = sc_vec3(facing.x, facing.y, facing.z);
    if (face->source->round) {
        const ScBrush *cylinder = piece_at(surface, face->piece)->solid->brush;
        const vec3s outwards = glms_vec3_mul(sc_brush_own_point(cylinder, point), sc_vec3(1, 0, 1));
        const mat3s normal_matrix = sc_matrix_for_normals(&cylinder->tile.placed.matrix);
        normal = glms_vec3_scale(sc_matrix_normal(&normal_matrix, outwards), face->is_cut ? -1 : 1);
    }
    const mat3s to_own = glms_mat3_transpose(glms_mat4_pick3(brush->tile.placed.matrix));
    const vec4s place = glms_vec4(sc_point_to_cells(point), 1);
    return (ScVertex){sc_brush_own_point(brush, point),
                      glms_vec3_normalize(glms_mat3_mulv(to_own, normal)),
                      {{glms_vec4_dot(axes->u, place), glms_vec4_dot(axes->v, place)}},
                      SC_NEUTRAL_RGBA};
}

static void add_face(Surface *surface, const Face *face)
{
    g_autoptr(ScFaceMesh) mesh = sc_face_mesh_new(face->plane, face->source->polygon->points[0]);
    trace_outline(surface, face, mesh);
    g_autoptr(GArray) triangles = sc_face_mesh_triangulate(mesh, step_of(surface->own->brush));
    const ScPoint *points = (const ScPoint *)mesh->points->data;
    const ScTextureAxes axes =
        sc_face_axes(piece_at(surface, face->piece)->solid->brush, face->source, face->is_cut);
    g_autofree uint32_t *numbers =
        g_new0(uint32_t, mesh->points->len + 1); /* in the mesh, plus 1 */
    for (guint first = 0; first < triangles->len; first += 3) {
        const uint32_t *corners = &g_array_index(triangles, uint32_t, first);
        /* Off the centre, which on the grid may be just where another brush's edge touches. */
        const double weights[] = {M_1_PI, 1 / M_E, 1 - M_1_PI - 1 / M_E};
        ScPoint middle = {0};
        for (int i = 0; i < 3; i++)
            middle = sc_point_step(middle, points[corners[i]], weights[i]);
        g_autoptr(GArray) near = pieces_near(surface, middle, middle);
        if (sc_face_mesh_is_flat(mesh, corners) ||
            !shows(surface, face, near, middle, (ScPoint){0}))
            continue;
        for (int i = 0; i < 3; i++) {
            if (numbers[corners[i]] == 0)
                numbers[corners[i]] =
                    1 + sc_mesh_builder_add_vertex(
                            surface->builder, vertex_at(surface, face, &axes, points[corners[i]]));
        }
        const int second = surface->own->brush->mirrored ? 2 : 1;
        sc_mesh_builder_add_triangle(surface->builder, face->source->material,
                                     numbers[corners[0]] - 1, numbers[corners[second]] - 1,
                                     numbers[corners[3 - second]] - 1);
    }
}

static void add_faces(Surface *surface, guint index)
{
    const Piece *piece = piece_at(surface, index);
    const ScBounds own = surface->own->brush->bounds;
    const ScPointBox reach = {sc_point_from_cells(own.min), sc_point_from_cells(own.max)};
    for (guint i = 0; i < piece->convex->faces->len; i++) {
        const ScSolidFace *source = sc_convex_face_at(piece->convex, i);
        const double sign = piece->cuts_own ? -1 : 1;
        const Face face = {
            index,
            source,
            {sc_point_scale(source->plane.normal, sign), sign * source->plane.distance},
            piece->cuts_own};
        const ScPointBox box = sc_polygon_box(source->polygon);
        if (face.is_cut ? sc_point_box_overlap(&box, &reach)
                        : !(source->outer && surface->own->sealed))
            add_face(surface, &face);
    }
}

ScMesh *sc_solid_surface(const ScSolid *own, const GPtrArray *solids, GError **error)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_autoptr(ScBoxTree) tree = sc_box_tree_new();
    for (guint i = 0; i < solids->len; i++) {
        const ScSolid *solid = solids->pdata[i];
        const bool later = sc_brush_compare(solid->brush, own->brush) > 0;
        for (guint each = 0; each < solid->pieces->len; each++) {
            const Piece piece = {
                solid->pieces->pdata[each], solid,
                step_of(solid->brush),      sc_brush_cuts(solid->brush, own->brush),
                hides(solid, own),          later || !hides(own, solid)};
            g_array_append_val(pieces, piece);
            sc_box_tree_add(tree, sc_point_box_bounds(piece.convex->box));
        }
    }
    g_autofree Sides *sides = g_new0(Sides, pieces->len + 1);
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    Surface surface = {own, pieces, tree, sides, builder};
    for (guint i = 0; i < pieces->len && surface.work < MAX_WORK; i++) {
        if (piece_at(&surface, i)->solid == own || piece_at(&surface, i)->cuts_own)
            add_faces(&surface, i);
    }
    if (surface.work >= MAX_WORK) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_UNSUPPORTED,
                            _("position: too many brushes overlap here"));
        return NULL;
    }
    if (sc_mesh_builder_vertex_count(builder) == 0)
        return sc_mesh_new_empty(sc_brush_own_bounds(own->brush));
    g_autoptr(ScMesh) mesh = sc_mesh_builder_build(builder);
    if (!sc_record_finish(&mesh->record, error))
        return NULL;
    /* Tools hold a brush by its whole shape. */
    mesh->data.bounds = sc_brush_own_bounds(own->brush);
    return g_steal_pointer(&mesh);
}

ScMesh *sc_brush_whole_mesh(const ScBrush *brush)
{
    g_autoptr(GPtrArray) pieces = sc_brush_pieces(brush);
    ScSolid solid = {brush, pieces};
    g_autoptr(GPtrArray) solids = g_ptr_array_new();
    g_ptr_array_add(solids, &solid);
    ScMesh *mesh = sc_solid_surface(&solid, solids, NULL);
    return mesh != NULL ? mesh : sc_mesh_new_empty(sc_brush_own_bounds(brush));
}
