#include "editor/exchange/atlas/sharing.h"

#include "model/game/culling.h"

/* Nothing more is shared once every mask has fewer draw calls. */
#define ENOUGH_DRAW_CALLS 40
/* A draw call is not worth more triangles than this. */
#define MAX_TRIANGLES_PER_DRAW_CALL 256
/* Of all triangles. */
#define MAX_SHARED_SHARE (1.0 / 3)

/* All that would be one draw call, but for regions. */
typedef struct {
    ScRegionSet regions;
    guint triangles; /* in those */
    bool shared;
} Group;

static double triangles_per_draw_call(const Group *group)
{
    return group->triangles / (double)MAX(sc_region_set_size(group->regions) - 1, 1);
}

static int compare_costs(gconstpointer a, gconstpointer b)
{
    const double first = triangles_per_draw_call(*(const Group *const *)a);
    const double second = triangles_per_draw_call(*(const Group *const *)b);
    return (first > second) - (first < second);
}

static int most_draw_calls(const ScLevel *level, ScRegionSet used, const GPtrArray *groups)
{
    int most = 0;
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        const ScRegionSet drawn = sc_regions_drawn_from(sc_level_regions(level), region);
        int count = 0;
        for (guint i = 0; (used & sc_region_bit(region)) && i < groups->len; i++) {
            const Group *group = groups->pdata[i];
            count += group->shared ? 1 : sc_region_set_size(group->regions & drawn);
        }
        most = MAX(most, count);
    }
    return most;
}

static void choose_groups(const ScLevel *level, GPtrArray *groups, guint triangles)
{
    const ScGrid *grid = sc_level_grid(level);
    const ScRegionSet used = sc_regions_used(sc_level_regions(level), grid->width, grid->height);
    g_ptr_array_sort(groups, compare_costs);
    double room = MAX_SHARED_SHARE * triangles;
    for (guint i = 0; i < groups->len; i++) {
        Group *group = groups->pdata[i];
        if (sc_region_set_size(group->regions) < 2 || group->triangles > room ||
            triangles_per_draw_call(group) > MAX_TRIANGLES_PER_DRAW_CALL)
            continue;
        /* It stays only if that leaves no mask with more draw calls than before. */
        const int before = most_draw_calls(level, used, groups);
        if (before < ENOUGH_DRAW_CALLS)
            break;
        group->shared = true;
        group->shared = most_draw_calls(level, used, groups) <= before;
        room -= group->shared ? group->triangles : 0;
    }
}

bool *sc_choose_shared_triangles(const ScLevel *level, const ScSurfaceSet *set)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree Group **group_of = g_new(Group *, set->triangles->len);
    for (guint i = 0; i < set->triangles->len; i++) {
        const ScSurfaceTriangle *triangle = sc_surface_triangle(set, i);
        if (i > 0 && triangle->batch == triangle[-1].batch &&
            triangle->material == triangle[-1].material) {
            group_of[i] = group_of[i - 1];
        } else {
            g_autofree char *name = sc_merged_name(triangle->batch, SC_NO_REGION);
            g_autofree char *key = g_strdup_printf("%u %s", triangle->material->exported, name);
            if (!g_hash_table_contains(by_key, key)) {
                g_ptr_array_add(groups, g_new0(Group, 1));
                g_hash_table_insert(by_key, g_strdup(key), groups->pdata[groups->len - 1]);
            }
            group_of[i] = g_hash_table_lookup(by_key, key);
        }
        group_of[i]->regions |= sc_region_bit(triangle->batch->region);
        group_of[i]->triangles += triangle->batch->region != SC_NO_REGION;
    }
    choose_groups(level, groups, set->triangles->len);
    bool *shared = g_new(bool, set->triangles->len);
    for (guint i = 0; i < set->triangles->len; i++)
        shared[i] = group_of[i]->shared;
    return shared;
}
