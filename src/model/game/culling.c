#include "model/game/culling.h"

#include "model/csg/surface.h"
#include "model/level/level-query.h"

/* In cells. */
#define MAX_WHOLE_BRUSH_LENGTH 16
#define ANCHOR_OFFSET 0.01F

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

bool sc_is_culled_by_triangle(const ScLevel *level, const ScRecord *record)
{
    const ScBrush *brush = sc_brush_cast(record);
    if (brush == NULL || !brush->from_csg || brush->operation != SC_BRUSH_ADD)
        return false;
    const vec3s size = sc_bounds_size(brush->bounds);
    const bool large = MAX(size.x, size.z) > MAX_WHOLE_BRUSH_LENGTH;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_BRUSH));
         large && sc_walk_next(&walk);) {
        const ScBrush *other = sc_brush_cast(walk.record);
        if (sc_brush_cuts(other, brush) && sc_bounds_overlap(other->bounds, brush->bounds))
            return true;
    }
    return false;
}

vec3s sc_triangle_anchor(const ScPlaced *placed, const ScMesh *mesh, guint triangle)
{
    vec3s at[3];
    for (size_t i = 0; i < 3; i++)
        at[i] = sc_matrix_point(&placed->matrix,
                                mesh->data.positions[mesh->data.indices[3 * (size_t)triangle + i]]);
    const vec3s normal = glms_vec3_normalize(
        glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0])));
    return sc_vec3_step(glms_vec3_divs(glms_vec3_add(glms_vec3_add(at[0], at[1]), at[2]), 3),
                        normal,
                        sc_matrix_is_mirrored(&placed->matrix) ? -ANCHOR_OFFSET : ANCHOR_OFFSET);
}

int sc_culling_region_of(const ScLevel *level, const ScRecord *record)
{
    const ScObject *object = sc_object_cast(record);
    if (sc_placed_cast(record) == NULL || (object != NULL && object->always_drawn) ||
        sc_is_culled_by_triangle(level, record))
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

static void add_to_region(ScRegionCosts *costs, int region, guint triangles)
{
    costs->total += triangles;
    costs->filled |= sc_region_bit(region);
    if (region != SC_NO_REGION)
        costs->inside[region] += triangles;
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
        if (!sc_is_culled_by_triangle(level, walk.record)) {
            add_to_region(&costs, sc_culling_region_of(level, walk.record), triangles);
            continue;
        }
        const ScMesh *mesh = sc_level_mesh_of(level, walk.record);
        for (guint i = 0; i < triangles; i++) {
            const vec3s anchor = sc_triangle_anchor(sc_placed_cast(walk.record), mesh, i);
            add_to_region(&costs, sc_region_at(level, anchor), 1);
        }
    }
    add_up_masks(&costs, regions);
    return costs;
}
