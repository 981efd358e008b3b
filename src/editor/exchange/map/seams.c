#include "editor/exchange/map/seams.h"

#include "model/geometry/weld.h"

/* In units: corners this near to each other are one, and this near to an edge they lie on it. */
#define WELD (4 * SC_PLANE_EPSILON)
/* Corners are first rounded to this share of a unit, which makes most that meet equal. */
#define PRECISION 4096
/* The tree does not divide fewer corners than this. */
#define LEAF_SIZE 12

typedef struct Corner Corner;

struct Corner {
    ScPoint point;
    const Corner *welded; /* the corner that it is welded to, which may be itself */
};

/* A corner on an edge. */
typedef struct {
    double along;
    const Corner *corner;
} EdgePoint;

typedef struct {
    Corner *all;
    /* The same as a k-d tree: the middle of each range divides the rest of it along an axis. */
    GPtrArray *tree;
    GPtrArray *found; /* what the last search gave */
    GArray *edge_points;
} Corners;

static bool cut_along(GPtrArray *polygons, int axis, double step, guint max_count)
{
    const guint count = polygons->len;
    for (guint i = 0; i < count; i++) {
        const ScPointBox box = sc_polygon_box(polygons->pdata[i]);
        const double lines = (box.max.raw[axis] - box.min.raw[axis]) / step;
        if (polygons->len + lines > max_count)
            return false;
        const double last = floor(box.max.raw[axis] / step);
        for (int line = 0; line <= lines; line++) {
            ScPlane plane = {.distance = (last - line) * step};
            plane.normal.raw[axis] = 1;
            ScPolygon *polygon = polygons->pdata[i];
            if (sc_polygon_place(polygon, plane) != SC_POLYGON_ACROSS)
                continue;
            g_ptr_array_add(polygons, sc_polygon_cut(&polygon, plane));
            polygons->pdata[i] = polygon;
        }
    }
    return true;
}

bool sc_seams_cut_on_lattice(GPtrArray *polygons, double step, guint max_count)
{
    double area = 0;
    for (guint i = 0; i < polygons->len; i++)
        area += sc_polygon_area(polygons->pdata[i]);
    return area / (step * step) <= max_count && cut_along(polygons, 0, step, max_count) &&
           cut_along(polygons, 1, step, max_count) && cut_along(polygons, 2, step, max_count);
}

/* The corners (ScPoint) of all polygons, one after the other. */
static GArray *rounded_points(const GPtrArray *polygons)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(ScPoint));
    for (guint i = 0; i < polygons->len; i++) {
        const ScPolygon *polygon = polygons->pdata[i];
        g_array_append_vals(points, polygon->points, polygon->count);
    }
    for (guint i = 0; i < 3 * points->len; i++) {
        double *value = &g_array_index(points, ScPoint, i / 3).raw[i % 3];
        *value = round(*value * PRECISION) / PRECISION + 0.0; /* adding zero turns -0 into 0 */
    }
    return points;
}

static int compare_along(const void *a, const void *b, void *axis)
{
    const double first = (*(const Corner *const *)a)->point.raw[*(const int *)axis];
    const double second = (*(const Corner *const *)b)->point.raw[*(const int *)axis];
    return (first > second) - (first < second);
}

static void build_tree(gpointer *range, guint count, int axis)
{
    if (count <= LEAF_SIZE)
        return;
    g_qsort_with_data(range, (int)count, sizeof *range, compare_along, &axis);
    build_tree(range, count / 2, (axis + 1) % 3);
    build_tree(range + count / 2 + 1, count - count / 2 - 1, (axis + 1) % 3);
}

static void search_tree(gpointer *range, guint count, int axis, const ScPointBox *box,
                        GPtrArray *found)
{
    const bool leaf = count <= LEAF_SIZE;
    for (guint i = leaf ? 0 : count / 2; i < (leaf ? count : count / 2 + 1); i++) {
        const ScPoint point = ((const Corner *)range[i])->point;
        if (sc_point_box_overlap(box, &(ScPointBox){point, point}))
            g_ptr_array_add(found, range[i]);
    }
    if (leaf)
        return;
    const double middle = ((const Corner *)range[count / 2])->point.raw[axis];
    if (box->min.raw[axis] <= middle)
        search_tree(range, count / 2, (axis + 1) % 3, box, found);
    if (box->max.raw[axis] >= middle)
        search_tree(range + count / 2 + 1, count - count / 2 - 1, (axis + 1) % 3, box, found);
}

/* Fills `found` with the corners in and near the box around two points. */
static void find_near(Corners *corners, ScPoint a, ScPoint b)
{
    const ScPoint margin = {{WELD, WELD, WELD}};
    ScPointBox box = sc_point_box_add((ScPointBox){a, a}, b);
    box = (ScPointBox){sc_point_sub(box.min, margin), sc_point_step(box.max, margin, 1)};
    g_ptr_array_set_size(corners->found, 0);
    search_tree(corners->tree->pdata, corners->tree->len, 0, &box, corners->found);
}

static void weld(Corners *corners)
{
    for (guint i = 0; i < corners->tree->len; i++) {
        Corner *corner = corners->tree->pdata[i];
        if (corner->welded != NULL)
            continue;
        find_near(corners, corner->point, corner->point);
        for (guint each = 0; each < corners->found->len; each++) {
            Corner *near = corners->found->pdata[each];
            near->welded = near->welded != NULL ? near->welded : corner;
        }
    }
}

static int compare_edge_points(gconstpointer a, gconstpointer b)
{
    const double first = ((const EdgePoint *)a)->along;
    const double second = ((const EdgePoint *)b)->along;
    return (first > second) - (first < second);
}

/* Appends `from` and the corners on the way to `to`. */
static void trace_edge(Corners *corners, const Corner *from, const Corner *to, GPtrArray *outline)
{
    const ScPoint edge = sc_point_sub(to->point, from->point);
    find_near(corners, from->point, to->point);
    g_array_set_size(corners->edge_points, 0);
    for (guint i = 0; i < corners->found->len; i++) {
        const Corner *corner = corners->found->pdata[i];
        const ScPoint offset = sc_point_sub(corner->point, from->point);
        const EdgePoint edge_point = {sc_point_dot(offset, edge) / sc_point_dot(edge, edge),
                                      corner};
        if (corner->welded == corner && corner != to && edge_point.along > 0 &&
            edge_point.along < 1 &&
            sc_point_length(sc_point_step(offset, edge, -edge_point.along)) <= WELD)
            g_array_append_val(corners->edge_points, edge_point);
    }
    g_array_sort(corners->edge_points, compare_edge_points);
    g_ptr_array_add(outline, (gpointer)from);
    for (guint i = 0; i < corners->edge_points->len; i++)
        g_ptr_array_add(outline,
                        (gpointer)g_array_index(corners->edge_points, EdgePoint, i).corner);
}

static ScMapTriangle ear_at(const GPtrArray *outline, guint index, const ScMapSide *side)
{
    ScMapTriangle ear = {side};
    for (guint i = 0; i < 3; i++)
        ear.corners[i] =
            ((const Corner *)outline->pdata[(index + outline->len - 1 + i) % outline->len])->point;
    return ear;
}

/* How far `point` stands from the ear's base. */
static double height_of(const ScMapTriangle *ear, ScPoint point)
{
    const ScPoint base = sc_point_sub(ear->corners[2], ear->corners[0]);
    return sc_point_length(sc_point_cross(base, sc_point_sub(point, ear->corners[0]))) /
           sc_point_length(base);
}

/* The corner with the shortest base, among those that are not flat and whose base does not run
 * along the rest of the outline. -1 when only a sliver is left. */
static int best_ear(const GPtrArray *outline, double min_height)
{
    int best = -1;
    double shortest = INFINITY;
    for (guint i = 0; i < outline->len; i++) {
        const ScMapTriangle ear = ear_at(outline, i, NULL);
        const double base = sc_point_length(sc_point_sub(ear.corners[2], ear.corners[0]));
        if (base >= shortest || !(height_of(&ear, ear.corners[1]) > min_height))
            continue;
        bool leaves_area = outline->len == 3;
        for (guint other = 2; !leaves_area && other < outline->len - 1; other++) {
            const Corner *corner = outline->pdata[(i + other) % outline->len];
            leaves_area = height_of(&ear, corner->point) > min_height;
        }
        if (leaves_area) {
            best = (int)i;
            shortest = base;
        }
    }
    return best;
}

/* `numbers` are the indices of the polygon's corners in `corners->all`. */
static void triangulate(Corners *corners, const ScPolygon *polygon, const guint *numbers,
                        GArray *triangles)
{
    g_autoptr(GPtrArray) outline = g_ptr_array_new();
    const Corner *from = corners->all[numbers[polygon->count - 1]].welded;
    for (guint i = 0; i < polygon->count; i++) {
        const Corner *to = corners->all[numbers[i]].welded;
        if (to != from)
            trace_edge(corners, from, to, outline);
        from = to;
    }
    while (outline->len >= 3) {
        int ear = best_ear(outline, WELD);
        if (ear < 0)
            ear = best_ear(outline, 1.0 / PRECISION);
        if (ear < 0)
            return;
        const ScMapTriangle triangle = ear_at(outline, ear, sc_map_side_of(polygon));
        g_array_append_val(triangles, triangle);
        g_ptr_array_remove_index(outline, ear);
    }
}

GArray *sc_seams_triangulate(const GPtrArray *polygons)
{
    g_autoptr(GArray) points = rounded_points(polygons);
    g_autofree guint *numbers = sc_weld_identical(points->data, points->len, sizeof(ScPoint));
    g_autofree Corner *all = g_new0(Corner, points->len + 1);
    g_autoptr(GPtrArray) tree = g_ptr_array_new();
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_autoptr(GArray) edge_points = g_array_new(FALSE, FALSE, sizeof(EdgePoint));
    Corners corners = {all, tree, found, edge_points};
    for (guint i = 0; i < points->len; i++) {
        all[numbers[i]].point = g_array_index(points, ScPoint, i);
        if (numbers[i] == tree->len)
            g_ptr_array_add(tree, &all[numbers[i]]);
    }
    build_tree(tree->pdata, tree->len, 0);
    weld(&corners);
    GArray *triangles = g_array_new(FALSE, FALSE, sizeof(ScMapTriangle));
    const guint *next = numbers;
    for (guint i = 0; i < polygons->len; i++) {
        const ScPolygon *polygon = polygons->pdata[i];
        triangulate(&corners, polygon, next, triangles);
        next += polygon->count;
    }
    return triangles;
}
