/* Adds the points one by one inside a square, with Lawson's flips, and then brings in the missing
 * edges by flipping those that cross them. */
#include "model/geometry/delaunay.h"

#include <stdbool.h>

#define NONE G_MAXUINT32
#define FRAME_CORNERS 4
/* The four corners of a square are on one circle. This much shear gives all the same diagonal. */
#define SHEAR 0.01
#define ROUNDING 1e-12
/* Flips for each edge that crosses, after which rounding is taken to have made a loop. */
#define MAX_TRIES 64

/* Half-edge 3t + i starts at corner i of triangle t. */
typedef struct {
    uint32_t from, twin;
    bool fixed;
} Edge;

typedef struct {
    ScGridPoint *points;
    uint32_t *edge_at; /* one that starts at each point */
    Edge *edges;
    uint32_t edge_count;
    GArray *stack; /* half-edges to check */
} Mesh;

static uint32_t next(uint32_t edge)
{
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static uint32_t from(const Mesh *mesh, uint32_t edge)
{
    return mesh->edges[edge].from;
}

static uint32_t to(const Mesh *mesh, uint32_t edge)
{
    return from(mesh, next(edge));
}

static uint32_t opposite(const Mesh *mesh, uint32_t edge)
{
    return from(mesh, next(next(edge)));
}

/* 1 if `c` is left of the line from `a` to `b`, -1 if right, and 0 on it. */
static int side(const Mesh *mesh, uint32_t a, uint32_t b, uint32_t c)
{
    const ScGridPoint *points = mesh->points;
    const int64_t area = (int64_t)(points[b].x - points[a].x) * (points[c].y - points[a].y) -
                         (int64_t)(points[b].y - points[a].y) * (points[c].x - points[a].x);
    return (area > 0) - (area < 0);
}

static bool is_in_circle(const Mesh *mesh, const uint32_t corners[3], uint32_t point)
{
    double x[3];
    double y[3];
    for (int i = 0; i < 3; i++) {
        y[i] = mesh->points[corners[i]].y - mesh->points[point].y;
        x[i] = mesh->points[corners[i]].x - mesh->points[point].x + SHEAR * y[i];
    }
    double sum = 0;
    double size = 0;
    for (int i = 0; i < 3; i++) {
        const double lift = x[i] * x[i] + y[i] * y[i];
        const double first = x[(i + 1) % 3] * y[(i + 2) % 3];
        const double second = x[(i + 2) % 3] * y[(i + 1) % 3];
        sum += lift * (first - second);
        size += lift * (ABS(first) + ABS(second));
    }
    return sum > ROUNDING * size;
}

static void put(const Mesh *mesh, uint32_t index, Edge edge)
{
    mesh->edges[index] = edge;
    mesh->edge_at[edge.from] = index;
    if (edge.twin != NONE)
        mesh->edges[edge.twin].twin = index;
}

static void push(const Mesh *mesh, uint32_t edge)
{
    g_array_append_val(mesh->stack, edge);
}

static bool can_flip(const Mesh *mesh, uint32_t edge)
{
    const uint32_t twin = mesh->edges[edge].twin;
    if (twin == NONE || mesh->edges[edge].fixed)
        return false;
    const uint32_t near = opposite(mesh, edge);
    const uint32_t far = opposite(mesh, twin);
    return side(mesh, near, far, to(mesh, edge)) > 0 && side(mesh, near, far, from(mesh, edge)) < 0;
}

/* The edge and its twin become the other diagonal. */
static void flip(const Mesh *mesh, uint32_t edge)
{
    const uint32_t twin = mesh->edges[edge].twin;
    const uint32_t places[] = {next(edge), next(next(edge)), next(twin), next(next(twin))};
    Edge outer[4];
    for (int i = 0; i < 4; i++)
        outer[i] = mesh->edges[places[i]];
    put(mesh, edge, (Edge){outer[3].from, twin});
    put(mesh, twin, (Edge){outer[1].from, edge});
    for (int i = 0; i < 4; i++)
        put(mesh, places[i], outer[(i + 1) % 4]);
}

static void legalize(const Mesh *mesh)
{
    while (mesh->stack->len > 0) {
        const uint32_t edge = g_array_index(mesh->stack, uint32_t, mesh->stack->len - 1);
        g_array_set_size(mesh->stack, mesh->stack->len - 1);
        if (!can_flip(mesh, edge))
            continue;
        const uint32_t twin = mesh->edges[edge].twin;
        const uint32_t corners[] = {from(mesh, edge), to(mesh, edge), opposite(mesh, edge)};
        /* A point that fell on an edge has made a triangle without an area. */
        if (side(mesh, corners[0], corners[1], corners[2]) != 0 &&
            !is_in_circle(mesh, corners, opposite(mesh, twin)))
            continue;
        flip(mesh, edge);
        const uint32_t outer[] = {next(edge), next(next(edge)), next(twin), next(next(twin))};
        g_array_append_vals(mesh->stack, outer, 4);
    }
}

/* The first half-edge of a triangle that holds the point. */
static uint32_t locate(const Mesh *mesh, uint32_t point, uint32_t start)
{
    uint32_t first = start - start % 3;
    /* Starting at another side on each step keeps the walk from going round in a circle. */
    for (uint32_t turn = 1;; turn = turn * 1664525U + 1013904223U) {
        uint32_t edge = first + (turn >> 16U) % 3;
        int tried = 0;
        for (; tried < 3 && side(mesh, from(mesh, edge), to(mesh, edge), point) >= 0; tried++)
            edge = next(edge);
        if (tried == 3)
            return first;
        first = mesh->edges[edge].twin - mesh->edges[edge].twin % 3;
    }
}

/* Returns the point, or an equal one that is there already. */
static uint32_t insert(Mesh *mesh, uint32_t point, uint32_t near)
{
    const uint32_t first = locate(mesh, point, mesh->edge_at[near]);
    Edge outer[3];
    for (int i = 0; i < 3; i++) {
        outer[i] = mesh->edges[first + i];
        const ScGridPoint corner = mesh->points[outer[i].from];
        if (corner.x == mesh->points[point].x && corner.y == mesh->points[point].y)
            return outer[i].from;
    }
    const uint32_t parts[] = {first, mesh->edge_count, mesh->edge_count + 3};
    mesh->edge_count += 6;
    for (int i = 0; i < 3; i++) {
        put(mesh, parts[i], outer[i]);
        put(mesh, parts[i] + 1, (Edge){outer[(i + 1) % 3].from, parts[(i + 1) % 3] + 2});
        put(mesh, parts[i] + 2, (Edge){point, parts[(i + 2) % 3] + 1});
    }
    /* A flat one last, so that it is mended first. */
    for (int flat = 0; flat < 2; flat++) {
        for (int i = 0; i < 3; i++) {
            if ((side(mesh, outer[i].from, outer[(i + 1) % 3].from, point) == 0) == flat)
                push(mesh, parts[i]);
        }
    }
    legalize(mesh);
    return point;
}

/* Of the half-edges from `a`, which is no corner of the frame, the one that leads straight towards
 * `b`, or else the one whose triangle that way leads through. */
static uint32_t edge_towards(const Mesh *mesh, uint32_t a, uint32_t b)
{
    uint32_t edge = mesh->edge_at[a];
    while (side(mesh, a, to(mesh, edge), b) < 0 || side(mesh, a, opposite(mesh, edge), b) >= 0)
        edge = mesh->edges[next(next(edge))].twin;
    return edge;
}

/* Lists the edges that cross the way from `a` towards `b`, up to the first point on it. */
static bool list_crossing(const Mesh *mesh, uint32_t edge, uint32_t b, GArray *crossing)
{
    const uint32_t a = from(mesh, edge);
    g_array_set_size(crossing, 0);
    for (edge = next(edge); !mesh->edges[edge].fixed;) {
        g_array_append_val(crossing, edge);
        const uint32_t twin = mesh->edges[edge].twin;
        const int way = side(mesh, a, b, opposite(mesh, twin));
        if (way == 0)
            return true;
        edge = way > 0 ? next(twin) : next(next(twin));
    }
    return false;
}

/* Returns whether it took any flips. */
static bool fix_edge(const Mesh *mesh, uint32_t a, uint32_t b, GArray *crossing)
{
    guint tries = 0;
    guint limit = 0;
    while (a != b) {
        const uint32_t edge = edge_towards(mesh, a, b);
        if (side(mesh, a, to(mesh, edge), b) == 0) {
            mesh->edges[edge].fixed = mesh->edges[mesh->edges[edge].twin].fixed = true;
            a = to(mesh, edge);
            continue;
        }
        if (!list_crossing(mesh, edge, b, crossing))
            break;
        limit = MAX(limit, MAX_TRIES * crossing->len);
        /* Best is a flip after which the edge no longer crosses. Any other may make way for one. */
        uint32_t chosen = NONE;
        for (guint i = 0; i < crossing->len; i++) {
            const uint32_t each = g_array_index(crossing, uint32_t, (i + tries) % crossing->len);
            if (!can_flip(mesh, each))
                continue;
            const bool clears = side(mesh, a, b, opposite(mesh, each)) *
                                    side(mesh, a, b, opposite(mesh, mesh->edges[each].twin)) >=
                                0;
            chosen = clears || chosen == NONE ? each : chosen;
            if (clears)
                break;
        }
        if (chosen == NONE || ++tries > limit)
            break;
        flip(mesh, chosen);
    }
    return tries > 0;
}

/* The frame's corners follow the points. */
static void add_frame(Mesh *mesh, guint count)
{
    int32_t high = 1;
    for (guint i = 0; i < count; i++)
        high = MAX(high, MAX(mesh->points[i].x, mesh->points[i].y));
    const ScGridPoint frame[] = {
        {-high, -high}, {2 * high, -high}, {2 * high, 2 * high}, {-high, 2 * high}};
    static const Edge edges[] = {{0, NONE}, {1, NONE}, {2, 3}, {0, 2}, {2, NONE}, {3, NONE}};
    for (int i = 0; i < FRAME_CORNERS; i++)
        mesh->points[count + i] = frame[i];
    for (; mesh->edge_count < G_N_ELEMENTS(edges); mesh->edge_count++) {
        const Edge edge = edges[mesh->edge_count];
        put(mesh, mesh->edge_count, (Edge){count + edge.from, edge.twin});
    }
}

GArray *sc_delaunay(const ScGridPoint *points, guint count, const uint32_t *edges, guint edge_count)
{
    g_autofree ScGridPoint *all = g_new0(ScGridPoint, count + FRAME_CORNERS);
    g_autofree uint32_t *edge_at = g_new0(uint32_t, count + FRAME_CORNERS);
    g_autofree Edge *half_edges = g_new0(Edge, 6 * ((size_t)count + 1));
    g_autofree uint32_t *used = g_new0(uint32_t, count + 1);
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) crossing = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Mesh mesh = {all, edge_at, half_edges, .stack = stack};
    for (guint i = 0; i < count; i++)
        all[i] = points[i];
    add_frame(&mesh, count);
    for (guint i = 0; i < count; i++)
        used[i] = insert(&mesh, i, i > 0 ? used[i - 1] : count);
    bool flipped = false;
    for (size_t i = 0; i < edge_count; i++)
        flipped = fix_edge(&mesh, used[edges[2 * i]], used[edges[2 * i + 1]], crossing) || flipped;
    for (uint32_t edge = 0; flipped && edge < mesh.edge_count; edge++)
        push(&mesh, edge);
    legalize(&mesh);
    GArray *triangles = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t edge = 0; edge < mesh.edge_count; edge += 3) {
        const uint32_t corners[] = {from(&mesh, edge), to(&mesh, edge), opposite(&mesh, edge)};
        if (corners[0] < count && corners[1] < count && corners[2] < count)
            g_array_append_vals(triangles, corners, 3);
    }
    return triangles;
}
