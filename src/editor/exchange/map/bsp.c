#include "editor/exchange/map/bsp.h"

#include "model/geometry/box-tree.h"

/* In units. A node's cell and faces reach this far past the planes above it, so that rounding
 * cannot lose the face that ends a thin cell. */
#define OVERLAP (2 * SC_PLANE_EPSILON)
/* A plane that cuts no more than this off a cell does not divide it. */
#define MIN_CUT (2 * OVERLAP)
#define OUTER_MARGIN 64
/* More faces than this are halved along an axis, which keeps the tree shallow. */
#define MAX_UNHALVED_FACES 24
#define MAX_HALF_SHARE 0.85
#define MAX_DEPTH 512
#define MAX_NODES_PER_FACE 64
#define BOX_SIDES 6

typedef struct {
    ScPlane plane;
    guint children[2]; /* in front and behind; both 0 for a leaf */
    guint leaf;
} Node;

typedef struct {
    ScPlane plane;
    ScPolygon *polygon;
} Face;

typedef struct {
    guint first, end;
} PlaneRange;

struct ScBsp {
    GArray *planes;  /* ScPlane, of all brushes */
    GArray *brushes; /* PlaneRange */
    ScBoxTree *brush_tree;
    GArray *faces; /* Face; until the tree is built */
    ScPointBox box;
    GArray *nodes; /* Node */
    size_t max_nodes;
    guint leaf_count;
    GArray *portals;
    GArray *limits; /* ScPlane: those around the node that is being built, facing out */
};

static void clear_face(gpointer face)
{
    g_free(((Face *)face)->polygon);
}

static GArray *face_list_new(void)
{
    GArray *faces = g_array_new(FALSE, FALSE, sizeof(Face));
    g_array_set_clear_func(faces, clear_face);
    return faces;
}

ScBsp *sc_bsp_new(void)
{
    ScBsp *bsp = g_new(ScBsp, 1);
    *bsp = (ScBsp){
        .planes = g_array_new(FALSE, FALSE, sizeof(ScPlane)),
        .brushes = g_array_new(FALSE, FALSE, sizeof(PlaneRange)),
        .brush_tree = sc_box_tree_new(),
        .faces = face_list_new(),
        .box = {0},
        .nodes = g_array_new(FALSE, TRUE, sizeof(Node)),
        .leaf_count = 1,
        .portals = g_array_new(FALSE, FALSE, sizeof(ScPortal)),
        .limits = g_array_new(FALSE, FALSE, sizeof(ScPlane)),
    };
    return bsp;
}

void sc_bsp_free(ScBsp *bsp)
{
    g_array_unref(bsp->planes);
    g_array_unref(bsp->brushes);
    sc_box_tree_free(bsp->brush_tree);
    g_clear_pointer(&bsp->faces, g_array_unref);
    g_array_unref(bsp->nodes);
    g_array_unref(bsp->portals);
    g_array_unref(bsp->limits);
    g_free(bsp);
}

static ScPlane flipped(ScPlane plane)
{
    return (ScPlane){sc_point_scale(plane.normal, -1), -plane.distance};
}

static ScPlane moved(ScPlane plane, double distance)
{
    return (ScPlane){plane.normal, plane.distance + distance};
}

static ScPlane side_of_box(ScPointBox box, int side)
{
    const int axis = side / 2;
    ScPlane plane = {.distance = side % 2 == 0 ? box.max.raw[axis] : -box.min.raw[axis]};
    plane.normal.raw[axis] = side % 2 == 0 ? 1 : -1;
    return plane;
}

/* The part of `plane` that lies behind all `limits`, once they are moved out by `margin`. */
static ScPolygon *section(ScPlane plane, const ScPlane *limits, guint count, double margin)
{
    ScPolygon *polygon = sc_polygon_of_plane(plane, NULL);
    for (guint i = count; i-- > 0 && polygon != NULL;)
        polygon = sc_polygon_clip(polygon, moved(limits[i], margin));
    return polygon;
}

static ScPolygon *section_of_node(const ScBsp *bsp, ScPlane plane, double margin)
{
    return section(plane, &g_array_index(bsp->limits, ScPlane, 0), bsp->limits->len, margin);
}

static void add_face(GArray *faces, ScPlane plane, ScPolygon *polygon)
{
    if (polygon != NULL)
        g_array_append_val(faces, ((Face){plane, polygon}));
}

static const Face *face_at(const GArray *faces, guint index)
{
    return &g_array_index(faces, Face, index);
}

void sc_bsp_add_brush(ScBsp *bsp, const ScPlane *planes, guint count, ScPointBox box)
{
    PlaneRange range = {bsp->planes->len};
    g_array_append_vals(bsp->planes, planes, count);
    /* Adds bevel planes from the box. Without them, growing the brush would push a sharp edge out
     * much further than its faces. */
    for (int side = 0; side < BOX_SIDES; side++) {
        const ScPlane bevel = side_of_box(box, side);
        bool present = false;
        for (guint i = 0; i < count; i++)
            present |= sc_point_dot(planes[i].normal, bevel.normal) == 1;
        if (!present)
            g_array_append_val(bsp->planes, bevel);
    }
    range.end = bsp->planes->len;
    ScPlane *grown = &g_array_index(bsp->planes, ScPlane, range.first);
    count = range.end - range.first;
    for (guint i = 0; i < count; i++)
        grown[i].distance += SC_BSP_GROWTH;
    for (guint i = 0; i < count; i++)
        add_face(bsp->faces, grown[i], section(grown[i], grown, count, 0));
    bsp->box = bsp->brushes->len > 0 ? bsp->box : box;
    bsp->box = sc_point_box_add(sc_point_box_add(bsp->box, box.min), box.max);
    g_array_append_val(bsp->brushes, range);
    sc_box_tree_add(bsp->brush_tree, sc_point_box_bounds(box));
}

/* A cell is the faces around a node's space. */
static bool cell_passes(const GArray *cell, ScPlane plane)
{
    for (guint i = 0; i < cell->len; i++) {
        const ScPolygon *polygon = face_at(cell, i)->polygon;
        for (guint corner = 0; corner < polygon->count; corner++) {
            if (sc_plane_height(plane, polygon->points[corner]) > MIN_CUT)
                return true;
        }
    }
    return false;
}

static bool divides(ScPlane plane, const GArray *cell)
{
    return cell_passes(cell, plane) && cell_passes(cell, flipped(plane));
}

/* Whether one brush holds the cell's centre, and with `wholly` all the rest of it too. */
static bool is_in_brush(const ScBsp *bsp, const GArray *cell, bool wholly)
{
    ScPoint centre = {0};
    for (guint i = 0; i < cell->len; i++)
        centre =
            sc_point_step(centre, sc_polygon_centre(face_at(cell, i)->polygon), 1.0 / cell->len);
    g_autoptr(GArray) near =
        sc_box_tree_find(bsp->brush_tree, sc_point_box_bounds((ScPointBox){centre, centre}));
    for (guint i = 0; i < near->len; i++) {
        PlaneRange range = g_array_index(bsp->brushes, PlaneRange, g_array_index(near, guint, i));
        for (; range.first < range.end; range.first++) {
            const ScPlane plane = g_array_index(bsp->planes, ScPlane, range.first);
            if (sc_plane_height(plane, centre) > 0 || (wholly && cell_passes(cell, plane)))
                break;
        }
        if (range.first == range.end)
            return true;
    }
    return false;
}

/* An axis-aligned plane through the mean of the faces' centres, on the axis that splits them most
 * evenly. */
static bool choose_halving_plane(const GArray *cell, const GArray *faces, ScPlane *best)
{
    ScPoint mean = {0};
    for (guint i = 0; i < faces->len; i++)
        mean = sc_point_step(mean, sc_polygon_centre(face_at(faces, i)->polygon), 1.0 / faces->len);
    guint counts[3][2] = {0};
    for (guint i = 0; i < faces->len; i++) {
        const ScPointBox box = sc_polygon_box(face_at(faces, i)->polygon);
        for (int axis = 0; axis < 3; axis++) {
            counts[axis][0] += box.max.raw[axis] >= mean.raw[axis] - MIN_CUT;
            counts[axis][1] += box.min.raw[axis] <= mean.raw[axis] + MIN_CUT;
        }
    }
    double minimum = MAX_HALF_SHARE * faces->len;
    bool found = false;
    for (int axis = 0; axis < 3; axis++) {
        const ScPlane plane = side_of_box((ScPointBox){mean, mean}, 2 * axis);
        if (MAX(counts[axis][0], counts[axis][1]) < minimum && divides(plane, cell)) {
            minimum = MAX(counts[axis][0], counts[axis][1]);
            *best = plane;
            found = true;
        }
    }
    return found;
}

/* The plane of the largest face that divides the cell. Removes the larger faces, which do not. */
static bool choose_face_plane(const GArray *cell, GArray *faces, ScPlane *best)
{
    double largest = -1;
    for (guint i = faces->len; i-- > 0;) {
        const Face *face = face_at(faces, i);
        const double area = sc_polygon_area(face->polygon);
        if (area <= largest)
            continue;
        if (divides(face->plane, cell)) {
            largest = area;
            *best = face->plane;
        } else {
            g_array_remove_index_fast(faces, i);
        }
    }
    return largest >= 0;
}

/* The parts of the faces behind the plane. Faces in the plane are dropped, unless they bound a
 * cell. */
static GArray *faces_behind(const GArray *faces, ScPlane plane, bool cell)
{
    GArray *behind = face_list_new();
    const ScPlane limit = moved(plane, OVERLAP);
    for (guint i = 0; i < faces->len; i++) {
        const Face *face = face_at(faces, i);
        const bool coplanar = fabs(sc_point_dot(face->plane.normal, plane.normal)) == 1 &&
                              sc_polygon_place(face->polygon, plane) == SC_POLYGON_IN_PLANE;
        if (cell || !coplanar)
            add_face(behind, face->plane, sc_polygon_clip(sc_polygon_copy(face->polygon), limit));
    }
    return behind;
}

static Node *node_at(const ScBsp *bsp, guint index)
{
    return &g_array_index(bsp->nodes, Node, index);
}

static bool is_leaf(const Node *node)
{
    return node->children[0] == 0;
}

/* A polygon's part in an empty leaf. */
typedef struct {
    guint leaf;
    ScPolygon *polygon;
} Part;

static void clear_part(gpointer part)
{
    g_free(((Part *)part)->polygon);
}

/* Takes over the polygon. Where it lies in a node's plane, it goes to the side that it faces. */
static void add_parts(const ScBsp *bsp, guint index, ScPolygon *polygon, ScPoint normal,
                      GArray *parts)
{
    const Node *node = node_at(bsp, index);
    while (!is_leaf(node)) {
        const ScPolygonPlace place = sc_polygon_place(polygon, node->plane);
        if (place == SC_POLYGON_ACROSS)
            add_parts(bsp, node->children[0], sc_polygon_cut(&polygon, node->plane), normal, parts);
        const bool in_front = place == SC_POLYGON_IN_PLANE
                                  ? sc_point_dot(normal, node->plane.normal) > 0
                                  : place == SC_POLYGON_IN_FRONT;
        node = node_at(bsp, node->children[!in_front]);
    }
    if (node->leaf == SC_LEAF_SOLID)
        g_free(polygon);
    else
        g_array_append_val(parts, ((Part){node->leaf, polygon}));
}

static GArray *parts_of(const ScBsp *bsp, guint node, const ScPolygon *polygon, ScPoint normal)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));
    g_array_set_clear_func(parts, clear_part);
    if (polygon != NULL)
        add_parts(bsp, node, sc_polygon_copy(polygon), normal, parts);
    return parts;
}

/* From `leaf`, which is in front of the polygon, to the leaves of `node` that are behind it. */
static void add_portals(ScBsp *bsp, guint leaf, guint node, const ScPolygon *polygon, ScPlane plane)
{
    g_autoptr(GArray) parts = parts_of(bsp, node, polygon, flipped(plane).normal);
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        const ScPortal portal = {
            {leaf, part->leaf}, sc_polygon_centre(part->polygon), sc_polygon_area(part->polygon)};
        if (portal.area > 0)
            g_array_append_val(bsp->portals, portal);
    }
}

static void join_children(ScBsp *bsp, const Node *node)
{
    g_autofree ScPolygon *polygon = section_of_node(bsp, node->plane, 0);
    g_autoptr(GArray) parts = parts_of(bsp, node->children[0], polygon, node->plane.normal);
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        add_portals(bsp, part->leaf, node->children[1], part->polygon, node->plane);
    }
}

/* Appends the node of this cell, and all below it. */
static bool add_node(ScBsp *bsp, const GArray *cell, GArray *faces)
{
    const guint index = bsp->nodes->len;
    if (index >= bsp->max_nodes || bsp->limits->len > MAX_DEPTH)
        return false;
    g_array_set_size(bsp->nodes, index + 1);
    Node node = {.leaf = SC_LEAF_SOLID};
    const bool buried = cell->len == 0 || is_in_brush(bsp, cell, true);
    const bool divided =
        !buried &&
        ((faces->len > MAX_UNHALVED_FACES && choose_halving_plane(cell, faces, &node.plane)) ||
         choose_face_plane(cell, faces, &node.plane));
    for (int side = 0; divided && side < 2; side++) {
        const ScPlane limit = side == 0 ? flipped(node.plane) : node.plane;
        const ScPlane lid = moved(limit, OVERLAP);
        g_autoptr(GArray) half = faces_behind(cell, limit, true);
        g_autoptr(GArray) inside = faces_behind(faces, limit, false);
        add_face(half, lid, section_of_node(bsp, lid, OVERLAP));
        node.children[side] = bsp->nodes->len;
        g_array_append_val(bsp->limits, limit);
        if (!add_node(bsp, half, inside))
            return false;
        g_array_set_size(bsp->limits, bsp->limits->len - 1);
    }
    if (divided)
        join_children(bsp, &node);
    else if (!buried && !is_in_brush(bsp, cell, false))
        node.leaf = bsp->leaf_count++;
    *node_at(bsp, index) = node;
    return true;
}

bool sc_bsp_build(ScBsp *bsp)
{
    g_autoptr(GArray) faces = g_steal_pointer(&bsp->faces);
    g_autoptr(GArray) cell = face_list_new();
    const ScPoint margin = {{OUTER_MARGIN, OUTER_MARGIN, OUTER_MARGIN}};
    bsp->box =
        (ScPointBox){sc_point_sub(bsp->box.min, margin), sc_point_step(bsp->box.max, margin, 1)};
    bsp->max_nodes = (size_t)MAX_NODES_PER_FACE * (faces->len + 1);
    for (int side = 0; side < BOX_SIDES; side++)
        g_array_append_vals(bsp->limits, (ScPlane[]){side_of_box(bsp->box, side)}, 1);
    for (int side = 0; side < BOX_SIDES; side++) {
        const ScPlane plane = side_of_box(bsp->box, side);
        add_face(cell, plane, section_of_node(bsp, plane, 0));
    }
    if (!add_node(bsp, cell, faces))
        return false;
    for (guint i = 0; i < cell->len; i++)
        add_portals(bsp, SC_LEAF_OUTSIDE, 0, face_at(cell, i)->polygon, face_at(cell, i)->plane);
    return true;
}

guint sc_bsp_leaf_count(const ScBsp *bsp)
{
    return bsp->leaf_count;
}

const GArray *sc_bsp_portals(const ScBsp *bsp)
{
    return bsp->portals;
}

guint sc_bsp_leaf_at(const ScBsp *bsp, ScPoint point)
{
    if (!sc_point_box_overlap(&bsp->box, &(ScPointBox){point, point}))
        return SC_LEAF_OUTSIDE;
    const Node *node = node_at(bsp, 0);
    while (!is_leaf(node))
        node = node_at(bsp, node->children[sc_plane_height(node->plane, point) < 0]);
    return node->leaf;
}

GArray *sc_bsp_leaves_of(const ScBsp *bsp, const ScPolygon *polygon, ScPoint normal)
{
    g_autoptr(GArray) parts = parts_of(bsp, 0, polygon, normal);
    GArray *leaves = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < parts->len; i++)
        g_array_append_val(leaves, g_array_index(parts, Part, i).leaf);
    return leaves;
}

/* Along the stretch of the ray from `near` to `far`. */
static double trace(const ScBsp *bsp, const Node *node, ScPoint from, ScPoint direction,
                    double near, double far)
{
    if (is_leaf(node))
        return node->leaf == SC_LEAF_SOLID ? near : INFINITY;
    const double height = sc_plane_height(node->plane, from);
    const double pace = sc_point_dot(node->plane.normal, direction);
    const double crossing = pace != 0 ? -height / pace : INFINITY;
    const bool starts_behind = pace != 0 ? pace > 0 : height < 0;
    double distance = INFINITY;
    if (crossing > near)
        distance = trace(bsp, node_at(bsp, node->children[starts_behind]), from, direction, near,
                         MIN(crossing, far));
    if (isinf(distance) && crossing < far)
        distance = trace(bsp, node_at(bsp, node->children[!starts_behind]), from, direction,
                         MAX(crossing, near), far);
    return distance;
}

double sc_bsp_distance(const ScBsp *bsp, ScPoint from, ScPoint direction)
{
    return trace(bsp, node_at(bsp, 0), from, direction, 0, INFINITY);
}
