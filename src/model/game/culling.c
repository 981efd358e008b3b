#include "model/game/culling.h"

#include "model/level/level-query.h"

/* The cell under `point`, counted from the grid's origin. False off the grid. */
static bool cell_at(const ScGrid *grid, vec3s point, int *column, int *row)
{
    const double east = floor((double)point.x) - grid->origin[0];
    const double south = floor((double)point.z) - grid->origin[1];
    if (!(east >= 0 && east < grid->width && south >= 0 && south < grid->height))
        return false;
    *column = (int)east;
    *row = (int)south;
    return true;
}

int sc_region_at(const ScLevel *level, vec3s point)
{
    int column = 0;
    int row = 0;
    if (!cell_at(sc_level_grid(level), point, &column, &row))
        return SC_NO_REGION;
    return sc_regions_at(sc_level_regions(level), column, row);
}

int sc_region_of(const ScLevel *level, const ScRecord *record)
{
    return sc_region_at(level, sc_bounds_center(sc_level_bounds_of(level, record)));
}

int sc_culling_region_of(const ScLevel *level, const ScRecord *record)
{
    const ScObject *object = sc_object_cast(record);
    if (sc_placed_cast(record) == NULL || (object != NULL && object->always_drawn))
        return SC_NO_REGION;
    return sc_region_of(level, record);
}

ScRegionSet sc_regions_drawn_from(const ScRegions *regions, int region)
{
    const ScRegionSet mask = region == SC_NO_REGION ? 0 : regions->masks[region];
    return mask != 0 ? mask : SC_ALL_REGIONS;
}

ScRegionSet sc_regions_drawn_at(const ScLevel *level, vec3s camera)
{
    return sc_regions_drawn_from(sc_level_regions(level), sc_region_at(level, camera));
}

bool sc_region_is_drawn(ScRegionSet drawn, int region)
{
    return region == SC_NO_REGION || (drawn & sc_region_bit(region)) != 0;
}

guint sc_drawn_triangles_of(const ScLevel *level, const ScRecord *record)
{
    const ScTile *tile = sc_tile_or_brush(record);
    const ScMesh *mesh = sc_level_mesh_of(level, record);
    return mesh != NULL && (tile == NULL || tile->visible) ? mesh->data.triangle_count : 0;
}

ScBounds sc_drawn_bounds_of(const ScLevel *level, const ScRecord *record)
{
    if (sc_drawn_triangles_of(level, record) > 0)
        return sc_level_bounds_of(level, record);
    const ScObject *object = sc_object_cast(record);
    const ScTexture *image = object != NULL ? sc_level_texture(level, object->sprite) : NULL;
    if (image == NULL)
        return sc_bounds_empty();
    const ScTransform *transform = &object->placed.transform;
    const float width = transform->scale.x * image->width / MAX(image->height, 1);
    const float reach = hypotf(width / 2, transform->scale.y);
    const vec3s foot = transform->position;
    return (ScBounds){sc_vec3(foot.x - reach, foot.y + MIN(transform->scale.y, 0), foot.z - reach),
                      sc_vec3(foot.x + reach, foot.y + MAX(transform->scale.y, 0), foot.z + reach)};
}

static bool is_shown_in_game(const ScLevel *level, const ScRecord *record)
{
    const ScObject *object = sc_object_cast(record);
    return sc_drawn_triangles_of(level, record) > 0 ||
           (object != NULL && object->sprite != SC_NO_ID);
}

static void add_up_masks(ScRegionCosts *costs, const ScRegions *regions)
{
    size_t sum = 0;
    size_t cameras = 0;
    for (int camera = 0; camera < SC_REGION_COUNT; camera++) {
        const ScRegionSet drawn = sc_regions_drawn_from(regions, camera);
        costs->drawn_from[camera] = costs->total;
        for (int region = 0; region < SC_REGION_COUNT; region++) {
            if (!sc_region_is_drawn(drawn, region))
                costs->drawn_from[camera] -= costs->inside[region];
        }
        if (costs->used & sc_region_bit(camera)) {
            costs->maximum = MAX(costs->maximum, costs->drawn_from[camera]);
            sum += costs->drawn_from[camera];
            cameras++;
        }
    }
    costs->mean = (sum + cameras / 2) / MAX(cameras, 1);
}

ScRegionCosts sc_region_costs(const ScLevel *level)
{
    const ScGrid *grid = sc_level_grid(level);
    const ScRegions *regions = sc_level_regions(level);
    ScRegionCosts costs = {.used = sc_regions_used(regions, grid->width, grid->height)};
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        if (!is_shown_in_game(level, walk.record))
            continue;
        const guint triangles = sc_drawn_triangles_of(level, walk.record);
        const int region = sc_culling_region_of(level, walk.record);
        costs.total += triangles;
        costs.filled |= sc_region_bit(region);
        if (region != SC_NO_REGION)
            costs.inside[region] += triangles;
    }
    add_up_masks(&costs, regions);
    return costs;
}
