#include "editor/parallel.h"
#include "editor/visibility/sight-search.h"

/* A ray that ends this near to a thing has only just missed it; in camera heights. */
#define NEAR_MISS 0.6F

typedef struct {
    ScSightMap map;
    ScProgress *progress;
    GArray *sightings[SC_REGION_COUNT];
} Work;

static void mark_nearby(ScSightMap *map, ScBounds bounds, int region)
{
    const ScStands *stands = map->quest->stands;
    bounds = sc_bounds_grow(bounds, NEAR_MISS * stands->camera_height);
    const uint32_t first = sc_column_near(stands, bounds.min);
    const uint32_t last = sc_column_near(stands, bounds.max);
    const uint32_t across = (last - first) % stands->width;
    for (uint32_t row = first; row <= last; row += stands->width) {
        for (uint32_t column = row; column <= row + across; column++)
            map->nearby[column] |= sc_region_bit(region);
    }
}

static void map_things(ScSightMap *map)
{
    const ScSightScene *scene = map->quest->scene;
    map->thing_regions = g_new(int, scene->things->len);
    map->nearby = g_new0(ScRegionSet, sc_stands_columns(map->quest->stands));
    for (guint i = 0; i < scene->things->len; i++) {
        const ScBounds drawn = sc_drawn_bounds_of(map->quest->level, scene->things->pdata[i]);
        map->thing_regions[i] = sc_culling_region_of(map->quest->level, scene->things->pdata[i]);
        if (!sc_bounds_is_empty(drawn))
            mark_nearby(map, drawn, map->thing_regions[i]);
    }
    for (uint32_t triangle = 0; triangle < scene->faces->len; triangle++) {
        const ScSightFace *face = sc_sight_face(scene, triangle);
        const int region = map->thing_regions[face->thing];
        if (region != SC_NO_REGION && sc_face_has(face, SC_FACE_DRAWN))
            g_array_append_val(map->triangles[region], triangle);
    }
}

static void map_stands(ScSightMap *map)
{
    const ScStands *stands = map->quest->stands;
    map->column_regions = g_new(int, sc_stands_columns(stands));
    for (uint32_t column = 0; column < sc_stands_columns(stands); column++) {
        const int region = sc_region_at(map->quest->level, sc_column_point(stands, column, 0));
        map->column_regions[column] = region;
        for (uint32_t i = stands->first[column]; i < stands->first[column + 1]; i++) {
            if (region != SC_NO_REGION && sc_stand(stands, i)->chosen)
                g_array_append_val(map->stands[region], i);
        }
    }
}

static void search_regions(size_t first, size_t end, gpointer data)
{
    Work *work = data;
    for (size_t region = first; region < end; region++) {
        if (work->map.stands[region]->len > 0)
            sc_search_region(&work->map, (int)region, work->progress, work->sightings[region]);
        const ScSightQuest *quest = work->map.quest;
        sc_progress_set(work->progress,
                        quest->progress_from + (quest->progress_to - quest->progress_from) *
                                                   (region + 1) / SC_REGION_COUNT);
    }
}

GArray *sc_find_sightings(const ScSightQuest *quest, ScRegionSet *floored, ScProgress *progress,
                          GError **error)
{
    Work work = {{quest}, progress};
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        work.map.stands[region] = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        work.map.triangles[region] = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        work.sightings[region] = g_array_new(FALSE, FALSE, sizeof(ScSighting));
    }
    map_things(&work.map);
    map_stands(&work.map);
    /* A region's search has its own random numbers, so it does not matter which thread runs it. */
    sc_parallel_for(SC_REGION_COUNT, 1, quest->options->threads, search_regions, &work, NULL, NULL);

    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(ScSighting));
    *floored = 0;
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        g_array_append_vals(all, work.sightings[region]->data, work.sightings[region]->len);
        *floored |= work.map.stands[region]->len > 0 ? sc_region_bit(region) : 0;
        g_array_unref(work.sightings[region]);
        g_array_unref(work.map.stands[region]);
        g_array_unref(work.map.triangles[region]);
    }
    g_free(work.map.thing_regions);
    g_free(work.map.column_regions);
    g_free(work.map.nearby);
    return sc_progress_cancelled(progress, error) ? NULL : g_steal_pointer(&all);
}
