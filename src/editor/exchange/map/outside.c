#include "editor/exchange/map/outside.h"

/* In units: how far in front of a face its space is looked up, which is clear of grown brushes. */
#define FACE_OFFSET (2.5 * SC_BSP_GROWTH)
/* In units: how far apart the places on a way out are at which its width is measured. */
#define MIN_STEP 1.0
#define MAX_STEPS_PER_LEAF 1024
/* Cross-sections that differ by less than this factor are equally narrow. */
#define SAME_WIDTH 1.001
/* In units. A wider place is as likely a room as a gap, so all such count as equally narrow. */
#define MAX_GAP_SIDE 100.0
#define NO_LINK G_MAXUINT

typedef struct {
    double cost;
    const ScPortal *exit; /* the first on the way out */
    guint first_link;     /* a link is twice a portal's number, plus the leaf's place in it */
    GSequenceIter *queued;
} Leaf;

struct ScOutside {
    const ScBsp *bsp;
    Leaf *leaves;
};

static int compare_costs(gconstpointer a, gconstpointer b, gpointer unused)
{
    const Leaf *first = a;
    const Leaf *second = b;
    if (first->cost != second->cost)
        return first->cost < second->cost ? -1 : 1;
    return (first > second) - (first < second);
}

/* Dijkstra's search, from the void. */
static void flood(Leaf *leaves, const GArray *portals, const guint *next_links)
{
    g_autoptr(GSequence) queue = g_sequence_new(NULL);
    leaves[SC_LEAF_OUTSIDE].cost = 0;
    g_sequence_append(queue, &leaves[SC_LEAF_OUTSIDE]);
    while (!g_sequence_is_empty(queue)) {
        const Leaf *leaf = g_sequence_get(g_sequence_get_begin_iter(queue));
        g_sequence_remove(g_sequence_get_begin_iter(queue));
        for (guint link = leaf->first_link; link != NO_LINK; link = next_links[link]) {
            const ScPortal *portal = &g_array_index(portals, ScPortal, link / 2);
            Leaf *beyond = &leaves[portal->leaves[1 - link % 2]];
            const double cost = leaf->cost + 1 / sqrt(portal->area);
            if (cost >= beyond->cost)
                continue;
            if (beyond->queued != NULL)
                g_sequence_remove(beyond->queued);
            beyond->cost = cost;
            beyond->exit = portal;
            beyond->queued = g_sequence_insert_sorted(queue, beyond, compare_costs, NULL);
        }
    }
}

ScOutside *sc_outside_new(const ScBsp *bsp)
{
    const GArray *portals = sc_bsp_portals(bsp);
    Leaf *leaves = g_new(Leaf, sc_bsp_leaf_count(bsp));
    for (guint i = 0; i < sc_bsp_leaf_count(bsp); i++)
        leaves[i] = (Leaf){.cost = INFINITY, .first_link = NO_LINK};
    g_autofree guint *next_links = g_new(guint, (size_t)2 * portals->len);
    for (guint link = 0; link < 2 * portals->len; link++) {
        Leaf *leaf = &leaves[g_array_index(portals, ScPortal, link / 2).leaves[link % 2]];
        next_links[link] = leaf->first_link;
        leaf->first_link = link;
    }
    flood(leaves, portals, next_links);
    return g_memdup2(&(ScOutside){bsp, leaves}, sizeof(ScOutside));
}

void sc_outside_free(ScOutside *outside)
{
    g_free(outside->leaves);
    g_free(outside);
}

double sc_outside_cost(const ScOutside *outside, ScPoint point)
{
    const guint leaf = sc_bsp_leaf_at(outside->bsp, point);
    return leaf != SC_LEAF_SOLID ? outside->leaves[leaf].cost : INFINITY;
}

/* The area of the passage that `point` is in, from its widths along the axes, and its middle.
 * INFINITY unless it has walls on both sides along two of them. */
static double cross_section(const ScBsp *bsp, ScPoint point, ScPoint *middle)
{
    ScPoint widths;
    int widest = 0;
    for (int axis = 0; axis < 3; axis++) {
        ScPoint way = {0};
        way.raw[axis] = 1;
        const double ahead = sc_bsp_distance(bsp, point, way);
        const double behind = sc_bsp_distance(bsp, point, sc_point_scale(way, -1));
        widths.raw[axis] = ahead + behind;
        middle->raw[axis] =
            point.raw[axis] + CLAMP((ahead - behind) / 2, -MAX_GAP_SIDE, MAX_GAP_SIDE);
        widest = widths.raw[axis] > widths.raw[widest] ? axis : widest;
    }
    middle->raw[widest] = point.raw[widest];
    const double area = widths.raw[(widest + 1) % 3] * widths.raw[(widest + 2) % 3];
    return area > 0 && isfinite(area) ? MIN(area, MAX_GAP_SIDE * MAX_GAP_SIDE) : INFINITY;
}

bool sc_outside_find_gap(const ScOutside *outside, ScPoint point, ScPoint *gap)
{
    double narrowest = INFINITY;
    for (guint leaf = sc_bsp_leaf_at(outside->bsp, point); leaf != SC_LEAF_OUTSIDE;) {
        const ScPortal *exit = outside->leaves[leaf].exit;
        const ScPoint way = sc_point_sub(exit->centre, point);
        const int steps = (int)MIN(ceil(sc_point_length(way) / MIN_STEP), MAX_STEPS_PER_LEAF);
        for (int i = 0; i < steps; i++) {
            ScPoint middle;
            const double area =
                cross_section(outside->bsp, sc_point_step(point, way, (i + 0.5) / steps), &middle);
            /* Of equally narrow places it takes the last, where the gap opens to the void. */
            if (area < narrowest * SAME_WIDTH) {
                narrowest = MIN(narrowest, area);
                *gap = middle;
            }
        }
        point = exit->centre;
        leaf = exit->leaves[exit->leaves[0] == leaf];
    }
    return isfinite(narrowest);
}

bool sc_outside_holds(const ScOutside *outside, const ScPolygon *polygon, ScPoint normal)
{
    g_autofree ScPolygon *lifted = sc_polygon_copy(polygon);
    for (guint i = 0; i < lifted->count; i++)
        lifted->points[i] = sc_point_step(lifted->points[i], normal, FACE_OFFSET);
    g_autoptr(GArray) leaves = sc_bsp_leaves_of(outside->bsp, lifted, normal);
    for (guint i = 0; i < leaves->len; i++) {
        if (isinf(outside->leaves[g_array_index(leaves, guint, i)].cost))
            return false;
    }
    return leaves->len > 0;
}
