/* The cost of a division is the sum, over all places to stand, of the triangles in the areas that
 * their own area sees. Each step merges the two neighbours that raise it least. */
#include "editor/visibility/area-merge.h"

#define NO_AREA UINT32_MAX
/* Parts of a room stay apart only if that saves this share of drawing everything from everywhere.
 */
#define MIN_SAVING 0.001
/* The estimate misses slivers, and a large region has more of them. So this share of all triangles
 * in an area counts as drawn from all its places once more. */
#define SIZE_PENALTY 0.25

typedef struct {
    double places, triangles;
    uint32_t room;
    uint32_t merged_into; /* NO_AREA while it is on its own */
} Area;

typedef struct {
    Area *areas;
    uint32_t count;
    bool *sight, *adjacent; /* a row for each area */
} Graph;

typedef struct {
    uint32_t first, second;
    double cost;
} Merge;

static bool *entry(const Graph *graph, bool *matrix, uint32_t row, uint32_t column)
{
    return &matrix[(size_t)row * graph->count + column];
}

static void measure(Graph *graph, const ScFloorPlan *plan, const uint32_t *rooms)
{
    const ScFloorGrid *floor_grid = plan->floor_grid;
    for (uint32_t column = 0; column < sc_floor_grid_columns(floor_grid); column++) {
        const uint32_t own = plan->areas[column];
        Area *area = &graph->areas[own];
        area->room = rooms[column];
        area->merged_into = NO_AREA;
        area->triangles += plan->weights[column];
        for (uint32_t i = floor_grid->first[column]; i < floor_grid->first[column + 1]; i++)
            area->places += sc_floor_sample(floor_grid, i)->chosen;
        for (int side = 0; side < SC_COLUMN_SIDES; side++) {
            uint32_t beside = 0;
            if (sc_column_beside(floor_grid, column, side, &beside))
                *entry(graph, graph->adjacent, own, plan->areas[beside]) = true;
        }
    }
}

/* What the cameras of `own` draw more, and those that saw only `own`, once it is one with `other`.
 */
static double added_by(const Graph *graph, uint32_t own, uint32_t other)
{
    const Area *areas = graph->areas;
    double triangles = *entry(graph, graph->sight, own, other) ? 0 : areas[other].triangles;
    double places = 0;
    for (uint32_t third = 0; third < graph->count; third++) {
        if (third == own || third == other || areas[third].merged_into != NO_AREA)
            continue;
        if (*entry(graph, graph->sight, other, third) && !*entry(graph, graph->sight, own, third))
            triangles += areas[third].triangles;
        if (*entry(graph, graph->sight, third, own) && !*entry(graph, graph->sight, third, other))
            places += areas[third].places;
    }
    return areas[own].places * triangles + places * areas[other].triangles;
}

/* Its cost is infinite if there is none. */
static Merge cheapest_merge(const Graph *graph, bool too_many)
{
    const Area *areas = graph->areas;
    Merge best = {.cost = INFINITY};
    for (uint32_t a = 0; a < graph->count; a++) {
        for (uint32_t b = a + 1; areas[a].merged_into == NO_AREA && b < graph->count; b++) {
            if (!*entry(graph, graph->adjacent, a, b) || areas[b].merged_into != NO_AREA ||
                (!too_many && areas[a].room != areas[b].room))
                continue;
            double cost = added_by(graph, a, b) + added_by(graph, b, a);
            if (too_many)
                cost += SIZE_PENALTY * (areas[a].places * areas[b].triangles +
                                        areas[b].places * areas[a].triangles);
            if (cost < best.cost)
                best = (Merge){a, b, cost};
        }
    }
    return best;
}

static void merge_lines(const Graph *graph, bool *matrix, Merge merge)
{
    for (uint32_t i = 0; i < graph->count; i++)
        *entry(graph, matrix, merge.first, i) |= *entry(graph, matrix, merge.second, i);
    for (uint32_t i = 0; i < graph->count; i++)
        *entry(graph, matrix, i, merge.first) |= *entry(graph, matrix, i, merge.second);
}

static void apply(Graph *graph, Merge merge)
{
    Area *kept = &graph->areas[merge.first];
    Area *gone = &graph->areas[merge.second];
    if (gone->places > kept->places)
        kept->room = gone->room;
    kept->places += gone->places;
    kept->triangles += gone->triangles;
    gone->merged_into = merge.first;
    merge_lines(graph, graph->sight, merge);
    merge_lines(graph, graph->adjacent, merge);
}

static void renumber(ScFloorPlan *plan, const Graph *graph)
{
    g_autofree uint32_t *numbers = g_new0(uint32_t, graph->count); /* new number + 1 */
    plan->area_count = 0;
    for (uint32_t column = 0; column < sc_floor_grid_columns(plan->floor_grid); column++) {
        uint32_t area = plan->areas[column];
        while (graph->areas[area].merged_into != NO_AREA)
            area = graph->areas[area].merged_into;
        if (numbers[area] == 0)
            numbers[area] = ++plan->area_count;
        plan->areas[column] = numbers[area] - 1;
    }
}

void sc_merge_areas(ScFloorPlan *plan, const uint32_t *rooms, bool *sight)
{
    const uint32_t count = plan->area_count;
    g_autofree Area *areas = g_new0(Area, count);
    g_autofree bool *adjacent = g_new0(bool, (size_t)count *count);
    Graph graph = {.areas = areas, .count = count, .adjacent = adjacent};
    graph.sight = sight;
    measure(&graph, plan, rooms);
    Area all = {0};
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++) {
        all.places += areas[i].places;
        all.triangles += areas[i].triangles;
        left += areas[i].merged_into == NO_AREA;
    }
    for (; left > 1; left--) {
        const bool too_many = left > SC_REGION_COUNT;
        const Merge merge = cheapest_merge(&graph, too_many);
        if (!too_many && merge.cost > MIN_SAVING * all.places * all.triangles)
            break;
        apply(&graph, merge);
    }
    renumber(plan, &graph);
}
