#include "editor/visibility/sightings.h"

#include "editor/threads/parallel.h"

/* A ray that ends this near to a thing has only just missed it; in player heights. */
#define NEAR_MISS 0.8F

typedef struct {
    ScRegionIndex map;
    ScProgress *progress;
    GArray *sightings[SC_REGION_COUNT];
} Work;

static void mark_nearby(ScRegionIndex *map, ScBounds bounds, int region)
{
    const ScFloorGrid *floor_grid = map->query->floor_grid;
    bounds = sc_bounds_grow(bounds, NEAR_MISS * floor_grid->player_height);
    const uint32_t first = sc_column_near(floor_grid, bounds.min);
    const uint32_t last = sc_column_near(floor_grid, bounds.max);
    const uint32_t across = (last - first) % floor_grid->width;
    for (uint32_t row = first; row <= last; row += floor_grid->width) {
        for (uint32_t column = row; column <= row + across; column++)
            map->nearby[column] |= sc_region_bit(region);
    }
}

static void index_faces(ScRegionIndex *map)
{
    const ScVisibilityScene *scene = map->query->scene;
    map->face_regions = g_new(int, scene->faces->len);
    map->nearby = g_new0(ScRegionSet, sc_floor_grid_columns(map->query->floor_grid));
    /* Faces that follow each other with one anchor are marked together. */
    ScBounds bounds = sc_bounds_empty();
    for (uint32_t triangle = 0; triangle < scene->faces->len; triangle++) {
        const ScVisibilityFace *face = sc_visibility_face(scene, triangle);
        const int region = sc_visibility_region(map->query->level, face);
        map->face_regions[triangle] = region;
        if (region == SC_NO_REGION)
            continue;
        g_array_append_val(map->triangles[region], triangle);
        bounds = sc_bounds_union(bounds, sc_visibility_bounds(scene, triangle));
        if (triangle + 1 == scene->faces->len || !sc_face_has(face + 1, SC_FACE_CULLED) ||
            !glms_vec3_eqv(face->anchor, face[1].anchor)) {
            mark_nearby(map, bounds, region);
            bounds = sc_bounds_empty();
        }
    }
}

static void index_floor_samples(ScRegionIndex *map)
{
    const ScFloorGrid *floor_grid = map->query->floor_grid;
    map->column_regions = g_new(int, sc_floor_grid_columns(floor_grid));
    for (uint32_t column = 0; column < sc_floor_grid_columns(floor_grid); column++) {
        const int region = sc_region_at(map->query->level, sc_column_point(floor_grid, column, 0));
        map->column_regions[column] = region;
        for (uint32_t i = floor_grid->first[column]; i < floor_grid->first[column + 1]; i++) {
            if (region != SC_NO_REGION && sc_floor_sample(floor_grid, i)->chosen)
                g_array_append_val(map->region_samples[region], i);
        }
    }
}

static void search_regions(size_t first, size_t end, gpointer data)
{
    Work *work = data;
    for (size_t region = first; region < end; region++) {
        if (work->map.region_samples[region]->len > 0)
            sc_search_region(&work->map, (int)region, work->progress, work->sightings[region]);
        const ScVisibilityQuery *query = work->map.query;
        sc_progress_set(work->progress,
                        query->progress_from + (query->progress_to - query->progress_from) *
                                                   (region + 1) / SC_REGION_COUNT);
    }
}

GArray *sc_find_sightings(const ScVisibilityQuery *query, ScRegionSet *floored,
                          ScProgress *progress, GError **error)
{
    Work work = {{query}, progress};
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        work.map.region_samples[region] = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        work.map.triangles[region] = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        work.sightings[region] = g_array_new(FALSE, FALSE, sizeof(ScSighting));
    }
    index_faces(&work.map);
    index_floor_samples(&work.map);
    /* A region's search has its own random numbers, so it does not matter which thread runs it. */
    sc_parallel_for(SC_REGION_COUNT, 1, query->options->threads, search_regions, &work, NULL, NULL);

    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(ScSighting));
    *floored = 0;
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        g_array_append_vals(all, work.sightings[region]->data, work.sightings[region]->len);
        *floored |= work.map.region_samples[region]->len > 0 ? sc_region_bit(region) : 0;
        g_array_unref(work.sightings[region]);
        g_array_unref(work.map.region_samples[region]);
        g_array_unref(work.map.triangles[region]);
    }
    g_free(work.map.face_regions);
    g_free(work.map.column_regions);
    g_free(work.map.nearby);
    return sc_progress_cancelled(progress, error) ? NULL : g_steal_pointer(&all);
}
