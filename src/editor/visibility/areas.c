/* Rooms are found as a watershed: they grow from their middles, where walls are furthest, and meet
 * in the doorways. A region spans all heights, so only the lowest floor of each column counts.
 * Large rooms are cut into small areas, and those are merged again by what they see. */
#include "editor/visibility/areas.h"

#include "editor/visibility/area-balance.h"
#include "editor/visibility/area-merge.h"
#include "editor/visibility/area-sight.h"

#define NO_AREA UINT32_MAX
/* Two areas are one room if the opening between them is at least this fraction of the narrower
 * one's width. */
#define DOORWAY_SHARE 0.75F
#define ALL_SIDES ((1U << SC_COLUMN_SIDES) - 1)

typedef struct {
    uint32_t parent; /* itself, until it is joined to another */
    uint32_t clearance;
} Basin;

static uint32_t lowest_sample(const ScFloorGrid *floor_grid, uint32_t column)
{
    for (uint32_t i = floor_grid->first[column]; i < floor_grid->first[column + 1]; i++) {
        if (sc_floor_sample(floor_grid, i)->chosen)
            return i;
    }
    return SC_NO_FLOOR_SAMPLE;
}

static void find_openings(ScFloorPlan *plan)
{
    const ScFloorGrid *floor_grid = plan->floor_grid;
    for (uint32_t column = 0; column < sc_floor_grid_columns(floor_grid); column++) {
        const uint32_t from = lowest_sample(floor_grid, column);
        for (int side = 0; side < SC_COLUMN_SIDES && from != SC_NO_FLOOR_SAMPLE; side++) {
            const uint32_t to = sc_floor_sample(floor_grid, from)->links[side];
            if (to != SC_NO_FLOOR_SAMPLE &&
                to == lowest_sample(floor_grid, sc_floor_sample(floor_grid, to)->column) &&
                sc_floor_sample(floor_grid, to)->links[(side + 2) % SC_COLUMN_SIDES] == from)
                plan->openings[column] |= 1U << side;
        }
    }
}

static bool opens_to(const ScFloorPlan *plan, uint32_t column, int side, uint32_t *beside)
{
    return (plan->openings[column] & (1U << side)) &&
           sc_column_beside(plan->floor_grid, column, side, beside);
}

/* Gives each column with a floor its steps from the nearest wall, counting from 1. Returns those
 * columns (uint32_t), nearest to a wall first. */
static GArray *measure_clearance(const ScFloorPlan *plan, uint32_t *clearances)
{
    GArray *order = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t column = 0; column < sc_floor_grid_columns(plan->floor_grid); column++) {
        if (plan->openings[column] != 0 && plan->openings[column] != ALL_SIDES) {
            clearances[column] = 1;
            g_array_append_val(order, column);
        }
    }
    for (guint next = 0; next < order->len; next++) {
        const uint32_t column = g_array_index(order, uint32_t, next);
        for (int side = 0; side < SC_COLUMN_SIDES; side++) {
            uint32_t beside = 0;
            if (opens_to(plan, column, side, &beside) && clearances[beside] == 0) {
                clearances[beside] = clearances[column] + 1;
                g_array_append_val(order, beside);
            }
        }
    }
    return order;
}

static uint32_t root_of(Basin *basins, uint32_t basin)
{
    while (basins[basin].parent != basin) {
        basins[basin].parent = basins[basins[basin].parent].parent;
        basin = basins[basin].parent;
    }
    return basin;
}

/* Puts the column into the basin of its most open neighbour, or into a new one. */
static void flood_column(ScFloorPlan *plan, Basin *basins, const uint32_t *clearances,
                         uint32_t column)
{
    uint32_t own = NO_AREA;
    uint32_t most_open = 0;
    for (int side = 0; side < SC_COLUMN_SIDES; side++) {
        uint32_t beside = 0;
        if (!opens_to(plan, column, side, &beside) || plan->areas[beside] == NO_AREA)
            continue;
        uint32_t other = root_of(basins, plan->areas[beside]);
        if (own != NO_AREA && own != other &&
            clearances[column] >=
                DOORWAY_SHARE * MIN(basins[own].clearance, basins[other].clearance)) {
            basins[other].parent = own;
            basins[own].clearance = MAX(basins[own].clearance, basins[other].clearance);
            other = own;
        }
        if (clearances[beside] > most_open) {
            most_open = clearances[beside];
            own = other;
        }
    }
    if (own == NO_AREA) {
        own = plan->area_count++;
        basins[own] = (Basin){own, clearances[column]};
    }
    plan->areas[column] = own;
}

/* Walls and the void go to the nearest floor. `order` lists the columns that have an area. */
static void spread(ScFloorPlan *plan, GArray *order)
{
    if (order->len == 0) {
        const uint32_t corner = 0;
        plan->areas[corner] = plan->area_count++;
        g_array_append_val(order, corner);
    }
    for (guint next = 0; next < order->len; next++) {
        const uint32_t column = g_array_index(order, uint32_t, next);
        for (int side = 0; side < SC_COLUMN_SIDES; side++) {
            uint32_t beside = 0;
            if (sc_column_beside(plan->floor_grid, column, side, &beside) &&
                plan->areas[beside] == NO_AREA) {
                plan->areas[beside] = plan->areas[column];
                g_array_append_val(order, beside);
            }
        }
    }
}

static void find_rooms(ScFloorPlan *plan)
{
    const uint32_t columns = sc_floor_grid_columns(plan->floor_grid);
    g_autofree uint32_t *clearances = g_new0(uint32_t, columns);
    g_autofree Basin *basins = g_new0(Basin, columns);
    g_autoptr(GArray) order = measure_clearance(plan, clearances);
    for (uint32_t column = 0; column < columns; column++)
        plan->areas[column] = NO_AREA;
    for (guint i = order->len; i-- > 0;)
        flood_column(plan, basins, clearances, g_array_index(order, uint32_t, i));
    for (guint i = 0; i < order->len; i++) {
        uint32_t *area = &plan->areas[g_array_index(order, uint32_t, i)];
        *area = root_of(basins, *area);
    }
    spread(plan, order);
}

uint8_t *sc_connected_areas(const ScVisibilityQuery *query, ScProgress *progress)
{
    const ScLevel *level = query->level;
    const ScFloorGrid *floor_grid = query->floor_grid;
    const uint32_t columns = sc_floor_grid_columns(floor_grid);
    g_autofree uint8_t *openings = g_new0(uint8_t, columns);
    g_autofree float *weights = g_new0(float, columns);
    g_autofree uint32_t *areas = g_new(uint32_t, columns);
    for (uint32_t triangle = 0; triangle < query->scene->faces->len; triangle++) {
        const ScVisibilityFace *face = sc_visibility_face(query->scene, triangle);
        if (sc_visibility_region(level, face) != SC_NO_REGION)
            weights[sc_column_of_cell(floor_grid, face->anchor)]++;
    }
    ScFloorPlan plan = {floor_grid, openings, weights, areas};
    find_openings(&plan);
    find_rooms(&plan);
    sc_join_scraps(&plan);
    g_autofree uint32_t *rooms = g_memdup2(areas, columns * sizeof *areas);
    sc_balance_areas(&plan);
    g_autofree bool *sight = sc_area_sight(&plan, query, progress);
    sc_merge_areas(&plan, rooms, sight);

    const ScGrid *grid = sc_level_grid(level);
    uint8_t *cells = g_new(uint8_t, (size_t)grid->width * grid->height);
    for (int row = 0; row < grid->height; row++) {
        for (int i = 0; i < grid->width; i++)
            cells[row * grid->width + i] = areas[sc_column_of_cell(
                floor_grid, sc_vec3(grid->origin[0] + i, 0, grid->origin[1] + row))];
    }
    return cells;
}
