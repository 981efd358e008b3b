#include "model/csg/surface.h"

#include "model/csg/face-mesh.h"
#include "model/csg/intersections.h"
#include "model/geometry/box-tree.h"
#include "model/geometry/mesh-builder.h"

#include <glib/gi18n.h>

/* Keeps a huge brush, such as a sea, from making millions of triangles. */
#define MAX_DIVISIONS 64
/* Tests of a point against a piece, for one brush: about a second. */
#define MAX_WORK 50000000
/* In units: a stretch of a line that is shorter is what doubles lose. */
#define MIN_STRETCH 1e-7
#define FEW_PIECES 8
/* Times that a corner moves on to another that is near. */
#define MAX_MERGES 4
/* Corners are rounded to this many binary places, so that whole numbers stay whole. */
#define CORNER_BITS 20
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
    Sides *sides;   /* for each piece, at the last place that was tested */
    GArray *planes; /* ScPlane, round the last corner that was merged */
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

/* A point of a face; or, given a line through it, an endlessly small step along `nudge` off that.
 */
typedef struct {
    ScPoint point;
    const ScSegment *line;
    ScPoint nudge;
} Place;

int sc_brush_compare(const ScBrush *a, const ScBrush *b)
{
    const gint64 keys[][2] = {{a->order, b->order},
                              {sc_record_number(SC_RECORD(a)), sc_record_number(SC_RECORD(b))},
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

/* Which sides of the face are in the piece there. */
static Sides sides_in(const ScConvex *convex, const Face *face, const Place *place)
{
    Sides sides = BEHIND | IN_FRONT;
    for (guint i = 0; i < convex->faces->len; i++) {
        const ScSolidFace *other = sc_convex_face_at(convex, i);
        const ScPoint normal = other->plane.normal;
        double height = sc_plane_height(other->plane, place->point);
        if (fabs(height) <= SC_CORNER_DISTANCE) {
            if (sc_faces_are_coplanar(other, face->source)) {
                sides &= sc_point_dot(normal, face->plane.normal) > 0 ? BEHIND : IN_FRONT;
                continue;
            }
            if (place->line != NULL && sc_plane_holds_line(other->plane, place->line))
                height = sc_point_dot(normal, place->nudge);
        }
        if (height > 0)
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
static bool shows(Surface *surface, const Face *face, const GArray *near, const Place *place)
{
    if (sides_in(piece_at(surface, face->piece)->convex, face, place) == 0)
        return false;
    const guint *numbers = (const guint *)near->data;
    Sides whole = 0;
    Sides cut = 0;
    guint last_cutter = G_MAXUINT;
    surface->work += near->len;
    for (guint i = 0; i < near->len; i++) {
        const Piece *piece = piece_at(surface, numbers[i]);
        const Sides sides = surface->sides[numbers[i]] = sides_in(piece->convex, face, place);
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

/* `near` has every piece that may hold the point. Searching pays only if those are many. */
static GArray *pieces_at(const Surface *surface, GArray *near, ScPoint point)
{
    return near->len <= FEW_PIECES ? g_array_ref(near) : pieces_near(surface, point, point);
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

/* The same for every face that has this corner. */
static ScPoint merged_corner(Surface *surface, const GArray *near, ScPoint corner)
{
    bool moved = true;
    for (int merges = 0; moved && merges < MAX_MERGES; merges++) {
        g_array_set_size(surface->planes, 0);
        for (guint i = 0; i < near->len; i++)
            sc_convex_planes_near(piece_at(surface, g_array_index(near, guint, i))->convex, corner,
                                  surface->planes);
        surface->work += near->len + surface->planes->len * surface->planes->len;
        moved = surface->work < MAX_WORK && sc_corner_merge(&corner, surface->planes);
    }
    for (int axis = 0; axis < 3; axis++)
        corner.raw[axis] = ldexp(round(ldexp(corner.raw[axis], CORNER_BITS)), -CORNER_BITS) + 0.0;
    return corner;
}

/* Adds the stretches of a line, within `range`, that have the surface on one side only. They end
 * wherever the line enters or leaves a piece, so that there are no T-junctions. */
static void trace_line(Surface *surface, const Face *face, const ScSegment *line,
                       const double range[2], ScFaceMesh *mesh)
{
    const ScPoint way = sc_point_sub(line->to, line->from);
    const double shortest = MIN_STRETCH / sc_point_length(way);
    if (range[1] - range[0] <= shortest)
        return;
    g_autoptr(GArray) near = pieces_near(surface, line->from, line->to);
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < near->len; i++) {
        double inside[] = {range[0], range[1]};
        if (sc_convex_clip_line(piece_at(surface, g_array_index(near, guint, i))->convex, line,
                                inside))
            g_array_append_vals(stops, inside, 2);
    }
    surface->work += near->len;
    g_array_sort(stops, compare_stops);
    const ScPoint left = sc_point_cross(face->plane.normal, way);
    double start = range[0];
    for (guint i = 0; i < stops->len && surface->work < MAX_WORK; i++) {
        const double stop = MIN(g_array_index(stops, double, i), range[1]);
        if (stop - start <= shortest)
            continue;
        const ScPoint middle = sc_point_step(line->from, way, (start + stop) / 2);
        const ScPoint ends[] = {sc_point_step(line->from, way, start),
                                sc_point_step(line->from, way, stop)};
        g_autoptr(GArray) here = pieces_at(surface, near, middle);
        const bool on_right =
            shows(surface, face, here, &(Place){middle, line, sc_point_scale(left, -1)});
        if (shows(surface, face, here, &(Place){middle, line, left}) != on_right)
            sc_face_mesh_add_edge(mesh, merged_corner(surface, near, ends[on_right]),
                                  merged_corner(surface, near, ends[!on_right]),
                                  step_at(surface, here, middle));
        start = stop;
    }
}

/* The surface can end only where the face meets another, of its own piece or of any other. */
static void trace_outline(Surface *surface, const Face *face, const GArray *near, ScFaceMesh *mesh)
{
    const ScConvex *own = piece_at(surface, face->piece)->convex;
    for (guint i = 0; i < near->len; i++) {
        const ScConvex *convex = piece_at(surface, g_array_index(near, guint, i))->convex;
        for (guint each = 0; each < convex->faces->len; each++) {
            ScSegment line;
            double range[] = {0, 1};
            if (sc_faces_meet(face->source, sc_convex_face_at(convex, each), &line) &&
                sc_convex_clip_line(own, &line, range) && sc_convex_clip_line(convex, &line, range))
                trace_line(surface, face, &line, range, mesh);
        }
    }
}

/* Whether no brush lies against a face, next to a point of it. */
static bool is_open(const Surface *surface, const GArray *near, const ScSolidFace *face,
                    ScPoint point)
{
    const ScPoint inwards = sc_point_sub(sc_polygon_centre(face->polygon), point);
    const ScPoint beside = sc_point_step(point, inwards,
                                         4 * SC_CORNER_DISTANCE /
                                             MAX(sc_point_length(inwards), 4 * SC_CORNER_DISTANCE));
    const ScPoint over = sc_point_step(beside, face->plane.normal, SC_CORNER_DISTANCE);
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
            bool counts = sc_plane_height(face->plane, point) > -SC_CORNER_DISTANCE &&
                          sc_point_dot(normal, facing) > CREASE;
            for (guint known = 0; counts && known < normals->len; known++)
                counts = sc_point_dot(g_array_index(normals, ScPoint, known), normal) <
                         SC_PARALLEL_COSINE;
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

/* Of the triangles between the outline's points, those that are in the surface. */
static GArray *shown_triangles(Surface *surface, const Face *face, GArray *near, ScFaceMesh *mesh)
{
    g_autoptr(GArray) all = sc_face_mesh_triangulate(mesh, step_of(surface->own->brush));
    GArray *shown = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), all->len);
    for (guint first = 0; first < all->len; first += 3) {
        const uint32_t *corners = &g_array_index(all, uint32_t, first);
        /* Off the centre, which on the grid may be just where another brush's edge touches. */
        const double weights[] = {M_1_PI, 1 / M_E, 1 - M_1_PI - 1 / M_E};
        ScPoint middle = {0};
        for (int i = 0; i < 3; i++)
            middle =
                sc_point_step(middle, g_array_index(mesh->points, ScPoint, corners[i]), weights[i]);
        g_autoptr(GArray) here = pieces_at(surface, near, middle);
        if (!sc_face_mesh_is_flat(mesh, corners) && shows(surface, face, here, &(Place){middle}))
            g_array_append_vals(shown, corners, 3);
    }
    sc_face_mesh_close(mesh, shown);
    return shown;
}

static void add_face(Surface *surface, const Face *face)
{
    g_autoptr(ScFaceMesh) mesh = sc_face_mesh_new(face->plane, face->source->polygon->points[0]);
    const ScPointBox box = sc_polygon_box(face->source->polygon);
    g_autoptr(GArray) near = pieces_near(surface, box.min, box.max);
    trace_outline(surface, face, near, mesh);
    g_autoptr(GArray) triangles = shown_triangles(surface, face, near, mesh);
    const ScPoint *points = (const ScPoint *)mesh->points->data;
    const ScTextureAxes axes =
        sc_face_axes(piece_at(surface, face->piece)->solid->brush, face->source, face->is_cut);
    g_autofree uint32_t *numbers =
        g_new0(uint32_t, mesh->points->len + 1); /* in the mesh, plus 1 */
    for (guint first = 0; first < triangles->len; first += 3) {
        const uint32_t *corners = &g_array_index(triangles, uint32_t, first);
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
    g_autoptr(GArray) planes = g_array_new(FALSE, FALSE, sizeof(ScPlane));
    Surface surface = {own, pieces, tree, sides, planes, builder};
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
