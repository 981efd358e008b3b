#include "editor/budget/floor-zones.h"

#include "model/game/zones.h"

/* In cells: how far above the place where a player arrives its floor may lie. */
#define ARRIVAL_SLACK 0.6F

typedef struct {
    const ScFloorGrid *floor_grid;
    const GArray *firings; /* ScFiring */
    const ScZone **zones;
} Flood;

static int compare_fog_ends(gconstpointer a, gconstpointer b)
{
    const float first = sc_zone_draw_distance(*(const ScZone *const *)a);
    const float second = sc_zone_draw_distance(*(const ScZone *const *)b);
    return (first < second) - (first > second);
}

static bool fires_other(const Flood *flood, const ScZone *zone, const ScFloorSample *sample)
{
    const vec3s point = sc_column_point(flood->floor_grid, sample->column, sample->floor);
    for (guint i = 0; i < flood->firings->len; i++) {
        const ScFiring *firing = &g_array_index(flood->firings, ScFiring, i);
        if (firing->zone != zone && sc_firing_holds(firing, point))
            return true;
    }
    return false;
}

static void spread(const Flood *flood, const ScZone *zone, vec3s arrival)
{
    const ScFloorGrid *floor_grid = flood->floor_grid;
    const uint32_t first = sc_floor_sample_under(floor_grid, sc_column_near(floor_grid, arrival),
                                                 arrival.y + ARRIVAL_SLACK);
    if (first == SC_NO_FLOOR_SAMPLE)
        return;
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_append_val(pending, first);
    for (guint next = 0; next < pending->len; next++) {
        const ScFloorSample *sample =
            sc_floor_sample(floor_grid, g_array_index(pending, uint32_t, next));
        if (next > 0 && fires_other(flood, zone, sample))
            continue;
        for (int side = 0; side < SC_COLUMN_SIDES; side++) {
            const uint32_t to = sample->links[side];
            if (to != SC_NO_FLOOR_SAMPLE && flood->zones[to] == NULL) {
                flood->zones[to] = zone;
                g_array_append_val(pending, to);
            }
        }
    }
}

const ScZone **sc_floor_zones(const ScLevel *level, const ScFloorGrid *floor_grid)
{
    g_autoptr(GPtrArray) furthest_first = g_ptr_array_new();
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        if (!sc_zone_is_volume(sc_zone_cast(walk.record)))
            g_ptr_array_add(furthest_first, (gpointer)walk.record);
    }
    if (furthest_first->len == 0)
        g_ptr_array_add(furthest_first, (gpointer)sc_record_defaults(SC_KIND_ZONE));
    g_ptr_array_sort(furthest_first, compare_fog_ends);
    g_autoptr(GArray) firings = sc_level_firings(level);
    const Flood flood = {floor_grid, firings, g_new0(const ScZone *, floor_grid->samples->len + 1)};
    for (guint i = 0; i < furthest_first->len; i++) {
        const ScZone *zone = furthest_first->pdata[i];
        spread(&flood, zone, sc_zone_arrival(level, zone).position);
    }
    for (guint i = 0; i < floor_grid->samples->len; i++) {
        if (flood.zones[i] == NULL)
            flood.zones[i] = furthest_first->pdata[0];
    }
    return flood.zones;
}
