#include "model/geometry/triangulate.h"

/* A corner in the polygon's plane, in which the polygon runs anticlockwise. */
typedef struct Corner {
    double x, y;
    struct Corner *previous, *next; /* NULL once it is cut off */
} Corner;

typedef struct {
    Corner *corners;
    guint left;
    /* The corners that are not convex, by x: only they can lie in a triangle at a convex one. */
    GPtrArray *blockers;
    GArray *triangles;
} Polygon;

/* Twice the signed area. */
static double turn(const Corner *a, const Corner *b, const Corner *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static double turn_at(const Corner *corner)
{
    return turn(corner->previous, corner, corner->next);
}

static bool coincide(const Corner *a, const Corner *b)
{
    return a->x == b->x && a->y == b->y;
}

/* Drops the axis along which the polygon's area vector is longest. */
static Corner *project(const vec3s *points, guint count)
{
    double area[3] = {0};
    for (guint i = 0; i < count; i++) {
        const vec3s from = glms_vec3_sub(points[i], points[0]);
        const vec3s to = glms_vec3_sub(points[(i + 1) % count], points[0]);
        for (int axis = 0; axis < 3; axis++)
            area[axis] += (double)from.raw[(axis + 1) % 3] * to.raw[(axis + 2) % 3] -
                          (double)from.raw[(axis + 2) % 3] * to.raw[(axis + 1) % 3];
    }
    int normal = 0;
    for (int axis = 1; axis < 3; axis++)
        normal = fabs(area[axis]) > fabs(area[normal]) ? axis : normal;
    const double sign = area[normal] < 0 ? -1 : 1;
    Corner *corners = g_new(Corner, count);
    for (guint i = 0; i < count; i++)
        corners[i] =
            (Corner){points[i].raw[(normal + 1) % 3], sign * points[i].raw[(normal + 2) % 3],
                     &corners[(i + count - 1) % count], &corners[(i + 1) % count]};
    return corners;
}

static int compare_x(gconstpointer a, gconstpointer b)
{
    const double first = (*(const Corner *const *)a)->x;
    const double second = (*(const Corner *const *)b)->x;
    return (first > second) - (first < second);
}

static guint first_blocker_from(const GPtrArray *blockers, double x)
{
    guint low = 0;
    for (guint high = blockers->len; low < high;) {
        const guint middle = (low + high) / 2;
        if (((const Corner *)blockers->pdata[middle])->x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_ear(const Polygon *polygon, const Corner *b)
{
    const Corner *a = b->previous;
    const Corner *c = b->next;
    if (!(turn(a, b, c) > 0))
        return false;
    const GPtrArray *blockers = polygon->blockers;
    const double last = MAX(a->x, MAX(b->x, c->x));
    for (guint i = first_blocker_from(blockers, MIN(a->x, MIN(b->x, c->x))); i < blockers->len;
         i++) {
        const Corner *p = blockers->pdata[i];
        if (p->x > last)
            break;
        if (p->next == NULL || p == a || p == c || turn(a, b, p) < 0 || turn(b, c, p) < 0 ||
            turn(c, a, p) < 0)
            continue;
        /* The other end of a slit lies on a corner, and is in the way only if an edge of it is. */
        const bool touches = coincide(p, a) || coincide(p, b) || coincide(p, c);
        if (!touches)
            return false;
        if (coincide(p, b) && ((turn(a, b, p->next) > 0 && turn(b, c, p->next) > 0) ||
                               (turn(a, b, p->previous) > 0 && turn(b, c, p->previous) > 0)))
            return false;
    }
    return true;
}

/* Returns the next corner. */
static Corner *cut_off(Polygon *polygon, Corner *corner, bool keep)
{
    Corner *next = corner->next;
    const uint32_t triangle[] = {corner->previous - polygon->corners, corner - polygon->corners,
                                 next - polygon->corners};
    if (keep)
        g_array_append_vals(polygon->triangles, triangle, 3);
    corner->previous->next = next;
    next->previous = corner->previous;
    corner->next = NULL;
    polygon->left--;
    return next;
}

/* Spikes and repeated points, which can leave a polygon without an ear. */
static Corner *drop_flat_corners(Polygon *polygon, Corner *corner)
{
    for (guint steps = polygon->left; steps > 0 && polygon->left > 3; steps--)
        corner = turn_at(corner) == 0 ? cut_off(polygon, corner, false) : corner->next;
    return corner;
}

GArray *sc_triangulate(const vec3s *points, guint count)
{
    GArray *triangles = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    if (count < 3)
        return triangles;
    g_autofree Corner *corners = project(points, count);
    g_autoptr(GPtrArray) blockers = g_ptr_array_new();
    Polygon polygon = {corners, count, blockers, triangles};
    Corner *corner = &corners[1];
    for (guint steps = count; steps > 0 && polygon.left > 3; steps--)
        corner = coincide(corner, corner->next) ? cut_off(&polygon, corner, false) : corner->next;
    for (guint i = 0; i < count; i++) {
        if (corners[i].next != NULL && turn_at(&corners[i]) <= 0)
            g_ptr_array_add(blockers, &corners[i]);
    }
    g_ptr_array_sort(blockers, compare_x);

    for (guint misses = 0; polygon.left > 3;) {
        if (is_ear(&polygon, corner)) {
            /* Passing over a corner keeps triangles small, where a fan would make slivers. */
            corner = cut_off(&polygon, corner, true)->next;
            misses = 0;
        } else if (++misses < polygon.left) {
            corner = corner->next;
        } else {
            const guint before = polygon.left;
            corner = drop_flat_corners(&polygon, corner);
            if (polygon.left == before)
                break;
            misses = 0;
        }
    }
    for (corner = corner->previous; polygon.left >= 3;)
        corner = cut_off(&polygon, corner, true);
    return triangles;
}
