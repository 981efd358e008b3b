#include "editor/visibility/area-balance.h"

#define NO_AREA UINT32_MAX

#define MAX_AREAS 256
/* An area is cut when it has more than one of so many equal shares of the triangles or of the
 * floor, and is this many player heights long. */
#define SHARES 128
#define LONG 3.9F
/* A cut leaves at least this share of the length on each side. */
#define MIN_CUT_SHARE 0.3F
/* An area with less floor than this, in squared player heights, is always joined to a neighbour. */
#define MIN_FLOOR 1.15F
/* How strongly a wall between two areas joins them, where an opening of the same length counts
 * 1. */
#define WALL_WEIGHT 0.05F

typedef struct {
    uint32_t id;
    float weight;
    uint32_t floor_columns;
    int min[2], max[2]; /* east and south, in columns */
    /* For cutting. */
    int axis;
    float moment;  /* the weights times their places on `axis` */
    uint32_t half; /* the area that takes the far side, or NO_AREA */
    /* For joining. */
    uint32_t partner;
    float attraction;
    bool taken;
} Area;

typedef struct {
    uint32_t from, to;
    float bond;
} Border;

static int place_of(const ScFloorPlan *plan, uint32_t column, int axis)
{
    return axis == 0 ? (int)column % plan->floor_grid->width
                     : (int)column / plan->floor_grid->width;
}

/* Numbers the areas afresh, without gaps, and measures them. */
static Area *measure_areas(ScFloorPlan *plan)
{
    g_autofree uint32_t *numbers = g_new0(uint32_t, plan->area_count); /* new number + 1 */
    Area *areas = g_new0(Area, plan->area_count);
    plan->area_count = 0;
    for (uint32_t column = 0; column < sc_floor_grid_columns(plan->floor_grid); column++) {
        uint32_t *number = &numbers[plan->areas[column]];
        if (*number == 0) {
            areas[plan->area_count] = (Area){plan->area_count, .min = {INT_MAX, INT_MAX}};
            *number = ++plan->area_count;
        }
        plan->areas[column] = *number - 1;
        Area *area = &areas[*number - 1];
        area->weight += plan->weights[column];
        area->floor_columns += plan->openings[column] != 0;
        if (plan->openings[column] == 0 && plan->weights[column] == 0)
            continue;
        for (int axis = 0; axis < 2; axis++) {
            area->min[axis] = MIN(area->min[axis], place_of(plan, column, axis));
            area->max[axis] = MAX(area->max[axis], place_of(plan, column, axis));
        }
    }
    return areas;
}

static int length_of(const Area *area, int axis)
{
    return area->max[axis] < area->min[axis] ? 0 : area->max[axis] - area->min[axis];
}

static float cut_place(const Area *area)
{
    const float minimum = MIN_CUT_SHARE * length_of(area, area->axis);
    const float middle = area->weight > 0 ? area->moment / area->weight : 0;
    return CLAMP(middle, area->min[area->axis] + minimum, area->max[area->axis] - minimum);
}

/* Halves each heavy area across its length. False if there was none. */
static bool cut_heavy(ScFloorPlan *plan, float fair_share)
{
    g_autofree Area *areas = measure_areas(plan);
    const uint32_t count = plan->area_count;
    const float min_length =
        MAX(LONG * plan->floor_grid->player_height / plan->floor_grid->spacing, 2);
    uint32_t floor_columns = 0;
    for (uint32_t i = 0; i < count; i++)
        floor_columns += areas[i].floor_columns;
    for (uint32_t i = 0; i < count; i++) {
        Area *area = &areas[i];
        area->axis = length_of(area, 1) > length_of(area, 0);
        const bool heavy =
            area->weight > fair_share || area->floor_columns > floor_columns / SHARES;
        const bool cut = heavy && length_of(area, area->axis) >= min_length;
        area->half = cut ? plan->area_count++ : NO_AREA;
    }
    for (uint32_t column = 0; column < sc_floor_grid_columns(plan->floor_grid); column++) {
        Area *area = &areas[plan->areas[column]];
        area->moment += plan->weights[column] * place_of(plan, column, area->axis);
    }
    for (uint32_t column = 0; column < sc_floor_grid_columns(plan->floor_grid); column++) {
        const Area *area = &areas[plan->areas[column]];
        if (area->half != NO_AREA && place_of(plan, column, area->axis) > cut_place(area))
            plan->areas[column] = area->half;
    }
    return plan->area_count > count;
}

static int compare_borders(gconstpointer a, gconstpointer b)
{
    const Border *first = a;
    const Border *second = b;
    if (first->from != second->from)
        return first->from < second->from ? -1 : 1;
    return (first->to > second->to) - (first->to < second->to);
}

/* Finds the neighbour that each area would best be joined to: the one with the widest opening,
 * relative to their combined weight. */
static void find_partners(const ScFloorPlan *plan, Area *areas, float fair_share)
{
    g_autoptr(GArray) borders = g_array_new(FALSE, FALSE, sizeof(Border));
    for (uint32_t column = 0; column < sc_floor_grid_columns(plan->floor_grid); column++) {
        for (int side = 0; side < SC_COLUMN_SIDES; side++) {
            uint32_t beside = 0;
            if (!sc_column_beside(plan->floor_grid, column, side, &beside) ||
                plan->areas[beside] == plan->areas[column])
                continue;
            const Border border = {plan->areas[column], plan->areas[beside],
                                   plan->openings[column] & (1U << side) ? 1 : WALL_WEIGHT};
            g_array_append_val(borders, border);
        }
    }
    g_array_sort(borders, compare_borders);
    float bond = 0;
    for (guint i = 0; i < borders->len; i++) {
        const Border *border = &g_array_index(borders, Border, i);
        bond += border->bond;
        if (i + 1 < borders->len && compare_borders(border, border + 1) == 0)
            continue;
        Area *area = &areas[border->from];
        const float shares = 1 + (area->weight + areas[border->to].weight) / fair_share;
        if (bond / (shares * shares) > area->attraction) {
            area->attraction = bond / (shares * shares);
            area->partner = border->to;
        }
        bond = 0;
    }
}

static int compare_weights(gconstpointer a, gconstpointer b)
{
    const float first = ((const Area *)a)->weight;
    const float second = ((const Area *)b)->weight;
    return (first > second) - (first < second);
}

/* Joins areas to their partners, lightest first. It takes all that are too small, or else only some
 * of the excess, so that later choices see the new weights. False if none was joined. */
static bool join_light(ScFloorPlan *plan, float fair_share, bool scraps)
{
    g_autofree Area *areas = measure_areas(plan);
    const uint32_t count = plan->area_count;
    if (count <= (scraps ? 1 : MAX_AREAS))
        return false;
    find_partners(plan, areas, fair_share);
    g_autoptr(GArray) lightest = g_array_new(FALSE, FALSE, sizeof(Area));
    g_array_sort(g_array_append_vals(lightest, areas, count), compare_weights);
    const float side = plan->floor_grid->player_height / plan->floor_grid->spacing;
    const uint32_t tried = scraps ? count : (count - MAX_AREAS + 2) / 3;
    bool joined = false;
    for (uint32_t i = 0; i < tried; i++) {
        Area *area = &areas[g_array_index(lightest, Area, i).id];
        Area *partner = &areas[area->partner];
        if ((scraps && area->floor_columns >= MIN_FLOOR * side * side) || area->taken ||
            partner->id != area->partner)
            continue;
        area->id = area->partner;
        partner->taken = true;
        joined = true;
    }
    for (uint32_t column = 0; column < sc_floor_grid_columns(plan->floor_grid); column++)
        plan->areas[column] = areas[plan->areas[column]].id;
    return joined;
}

static float fair_share_of(const ScFloorPlan *plan)
{
    double total = 0;
    for (uint32_t column = 0; column < sc_floor_grid_columns(plan->floor_grid); column++)
        total += plan->weights[column];
    return MAX((float)total / SHARES, 1);
}

void sc_join_scraps(ScFloorPlan *plan)
{
    const float fair_share = fair_share_of(plan);
    while (join_light(plan, fair_share, true))
        continue;
}

void sc_balance_areas(ScFloorPlan *plan)
{
    const float fair_share = fair_share_of(plan);
    while (cut_heavy(plan, fair_share))
        continue;
    while (join_light(plan, fair_share, false))
        continue;
}
