#include "model/csg/face-mesh.h"

#include "model/geometry/delaunay.h"

/* As a share of a step: a vertex of the grid is left out if it is nearer to the outline. */
#define MARGIN 0.3
/* Of whole numbers to a unit, in the triangulation. A very large face gets fewer. */
#define RESOLUTION 4096.0
#define AXIS_SLACK 1e-4

ScFaceMesh *sc_face_mesh_new(ScPlane plane, ScPoint origin)
{
    ScFaceMesh *mesh = g_new(ScFaceMesh, 1);
    *mesh = (ScFaceMesh){plane, origin, sc_welder_new(SC_PLANE_EPSILON / SC_UNITS_PER_CELL, 0),
                         g_array_new(FALSE, FALSE, sizeof(ScPoint)),
                         g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    return mesh;
}

void sc_face_mesh_free(ScFaceMesh *mesh)
{
    sc_welder_free(mesh->welder);
    g_array_unref(mesh->points);
    g_array_unref(mesh->edges);
    g_free(mesh);
}

static uint32_t weld(const ScFaceMesh *mesh, ScPoint point)
{
    const uint32_t number =
        sc_welder_add(mesh->welder, sc_point_to_cells(sc_point_sub(point, mesh->origin)));
    if (number == mesh->points->len)
        g_array_append_val(mesh->points, point);
    return number;
}

/* Of two that are about as long, the first. */
static int longest_axis(ScPoint direction)
{
    int longest = 0;
    for (int axis = 1; axis < 3; axis++) {
        if (fabs(direction.raw[axis]) > (1 + AXIS_SLACK) * fabs(direction.raw[longest]))
            longest = axis;
    }
    return longest;
}

void sc_face_mesh_add_edge(ScFaceMesh *mesh, ScPoint from, ScPoint to, double step)
{
    const int axis = longest_axis(sc_point_sub(to, from));
    const bool rising = from.raw[axis] < to.raw[axis];
    const ScPoint low = rising ? from : to;
    const ScPoint high = rising ? to : from;
    const ScPoint line = sc_point_sub(high, low);
    /* An odd number, or an end that is at a round share of a step would be decided by rounding. */
    const double margin = MARGIN + M_PI / 1000;
    uint32_t ends[] = {weld(mesh, low), 0};
    for (gint64 at = (gint64)ceil(low.raw[axis] / step + margin);; at++) {
        const bool last = (double)at > high.raw[axis] / step - margin;
        ScPoint point = high;
        if (!last) {
            point = sc_point_step(low, line, ((double)at * step - low.raw[axis]) / line.raw[axis]);
            point.raw[axis] = (double)at * step;
        }
        ends[1] = weld(mesh, point);
        const uint32_t edge[] = {ends[!rising], ends[rising]};
        g_array_append_vals(mesh->edges, edge, 2);
        ends[0] = ends[1];
        if (last)
            return;
    }
}

/* The part of the level's grid that the face covers, seen along the axis `w`. */
typedef struct {
    int u, v, w;
    double step;
    gint64 first[2];
    int counts[2];
} Grid;

static ScPoint node_at(const ScFaceMesh *mesh, const Grid *grid, int column, int row)
{
    ScPoint node = {0};
    node.raw[grid->u] = (double)(grid->first[0] + column) * grid->step;
    node.raw[grid->v] = (double)(grid->first[1] + row) * grid->step;
    node.raw[grid->w] = -sc_plane_height(mesh->plane, node) / mesh->plane.normal.raw[grid->w];
    return node;
}

static void mark_near_edge(const ScFaceMesh *mesh, const Grid *grid, const uint32_t ends[2],
                           bool *near)
{
    const ScPoint a = g_array_index(mesh->points, ScPoint, ends[0]);
    const ScPoint b = g_array_index(mesh->points, ScPoint, ends[1]);
    const ScPoint line = sc_point_sub(b, a);
    int range[2][2];
    for (int i = 0; i < 2; i++) {
        const int axis = i == 0 ? grid->u : grid->v;
        range[i][0] =
            (int)MAX(floor(MIN(a.raw[axis], b.raw[axis]) / grid->step) - (double)grid->first[i], 0);
        range[i][1] =
            (int)MIN(ceil(MAX(a.raw[axis], b.raw[axis]) / grid->step) - (double)grid->first[i],
                     grid->counts[i] - 1);
    }
    for (int row = range[1][0]; row <= range[1][1]; row++) {
        for (int column = range[0][0]; column <= range[0][1]; column++) {
            const ScPoint offset = sc_point_sub(node_at(mesh, grid, column, row), a);
            const double share =
                ends[0] != ends[1] ? sc_point_dot(offset, line) / sc_point_dot(line, line) : 0;
            if (sc_point_length(sc_point_step(offset, line, -CLAMP(share, 0, 1))) <
                (MARGIN + M_PI / 1000) * grid->step)
                near[row * grid->counts[0] + column] = true;
        }
    }
}

static void add_inner_points(const ScFaceMesh *mesh, const Grid *grid)
{
    g_autofree bool *near = g_new0(bool, (size_t)grid->counts[0] * grid->counts[1] + 1);
    for (guint i = 0; i < mesh->edges->len; i += 2)
        mark_near_edge(mesh, grid, &g_array_index(mesh->edges, uint32_t, i), near);
    for (int row = 0; row < grid->counts[1]; row++) {
        /* There and back, so that each is near the one before. */
        for (int i = 0; i < grid->counts[0]; i++) {
            const int column = row % 2 == 0 ? i : grid->counts[0] - 1 - i;
            const ScPoint node = node_at(mesh, grid, column, row);
            if (!near[row * grid->counts[0] + column])
                g_array_append_val(mesh->points, node);
        }
    }
}

GArray *sc_face_mesh_triangulate(ScFaceMesh *mesh, double step)
{
    if (mesh->points->len < 3)
        return g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Grid grid = {.w = longest_axis(mesh->plane.normal), .step = step};
    const bool forwards = mesh->plane.normal.raw[grid.w] > 0;
    grid.u = (grid.w + (forwards ? 1 : 2)) % 3;
    grid.v = (grid.w + (forwards ? 2 : 1)) % 3;
    ScPointBox box = sc_point_box_empty();
    for (guint i = 0; i < mesh->points->len; i++)
        box = sc_point_box_add(box, g_array_index(mesh->points, ScPoint, i));
    for (int i = 0; i < 2; i++) {
        const int axis = i == 0 ? grid.u : grid.v;
        grid.first[i] = (gint64)ceil(box.min.raw[axis] / step);
        grid.counts[i] = (int)((gint64)floor(box.max.raw[axis] / step) - grid.first[i] + 1);
    }
    add_inner_points(mesh, &grid);
    const double scale =
        MIN(RESOLUTION, (SC_MAX_GRID_POINT - 1) / sc_point_length(sc_point_sub(box.max, box.min)));
    g_autofree ScGridPoint *flat = g_new(ScGridPoint, mesh->points->len);
    for (guint i = 0; i < mesh->points->len; i++) {
        const ScPoint offset = sc_point_sub(g_array_index(mesh->points, ScPoint, i), box.min);
        flat[i] = (ScGridPoint){(int32_t)lround(offset.raw[grid.u] * scale),
                                (int32_t)lround(offset.raw[grid.v] * scale)};
    }
    return sc_delaunay(flat, mesh->points->len, (const uint32_t *)mesh->edges->data,
                       mesh->edges->len / 2);
}

bool sc_face_mesh_is_flat(const ScFaceMesh *mesh, const uint32_t corners[3])
{
    const ScPoint *points = (const ScPoint *)mesh->points->data;
    const ScPoint first = sc_point_sub(points[corners[1]], points[corners[0]]);
    const ScPoint second = sc_point_sub(points[corners[2]], points[corners[0]]);
    const double longest = MAX(MAX(sc_point_length(first), sc_point_length(second)),
                               sc_point_length(sc_point_sub(first, second)));
    return sc_point_length(sc_point_cross(first, second)) < SC_PLANE_EPSILON / 10 * longest;
}

/* `way` is 1 for an edge that runs from `low` to `high`, and -1 for one that runs back. */
typedef struct {
    uint32_t low, high;
    int way;
} Edge;

static Edge edge_from(uint32_t from, uint32_t to)
{
    return (Edge){MIN(from, to), MAX(from, to), (from < to) - (from > to)};
}

static int compare_edges(gconstpointer first, gconstpointer second)
{
    const Edge *a = first;
    const Edge *b = second;
    if (a->low != b->low)
        return a->low < b->low ? -1 : 1;
    if (a->high != b->high)
        return a->high < b->high ? -1 : 1;
    return a->way - b->way;
}

/* The outline less the triangles' own, as two points (uint32_t) for each edge that is left. */
static GArray *open_edges(const ScFaceMesh *mesh, const GArray *triangles)
{
    g_autoptr(GArray) traced = g_array_new(FALSE, FALSE, sizeof(Edge));
    const uint32_t *ends = (const uint32_t *)mesh->edges->data;
    for (guint i = 0; i < mesh->edges->len; i += 2) {
        const Edge edge = edge_from(ends[i], ends[i + 1]);
        g_array_append_val(traced, edge);
    }
    g_array_sort(traced, compare_edges);
    /* An edge has been traced once for each face that ends in it. */
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Edge));
    for (guint i = 0; i < traced->len; i++) {
        const Edge *edge = &g_array_index(traced, Edge, i);
        if (i == 0 || compare_edges(edge - 1, edge) != 0)
            g_array_append_vals(all, edge, 1);
    }
    const uint32_t *corners = (const uint32_t *)triangles->data;
    for (guint i = 0; i < triangles->len; i++) {
        const Edge edge = edge_from(corners[i % 3 == 2 ? i - 2 : i + 1], corners[i]);
        g_array_append_val(all, edge);
    }
    g_array_sort(all, compare_edges);
    GArray *open = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    int sum = 0;
    for (guint i = 0; i < all->len; i++) {
        const Edge *edge = &g_array_index(all, Edge, i);
        sum += edge->way;
        if (i + 1 < all->len && edge[1].low == edge->low && edge[1].high == edge->high)
            continue;
        const uint32_t both[] = {edge->low, edge->high};
        const uint32_t left[] = {both[sum < 0], both[sum > 0]};
        for (int times = ABS(sum); times > 0; times--)
            g_array_append_vals(open, left, 2);
        sum = 0;
    }
    return open;
}

/* Removes an edge that starts at `point`, and moves that to its end. */
static bool follow(GArray *open, uint32_t *point)
{
    for (guint i = 0; i < open->len; i += 2) {
        if (g_array_index(open, uint32_t, i) == *point) {
            *point = g_array_index(open, uint32_t, i + 1);
            g_array_remove_range(open, i, 2);
            return true;
        }
    }
    return false;
}

void sc_face_mesh_close(const ScFaceMesh *mesh, GArray *triangles)
{
    g_autoptr(GArray) open = open_edges(mesh, triangles);
    while (open->len > 0) {
        const guint before = triangles->len;
        const uint32_t first = g_array_index(open, uint32_t, 0);
        uint32_t last = first;
        follow(open, &last);
        uint32_t next = last;
        for (; follow(open, &next) && next != first; last = next) {
            const uint32_t corners[] = {first, last, next};
            g_array_append_vals(triangles, corners, 3);
        }
        if (next != first)
            g_array_set_size(triangles, before);
    }
}
