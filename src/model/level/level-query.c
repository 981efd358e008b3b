#include "model/level/level-query.h"

#include "model/game/zones.h"
#include "model/level/hierarchy.h"
#include "model/paths/path.h"

#define ZONE_SURROUNDINGS 2.0F /* cells */
#define FRAMED_REACH_SHARE 0.6F

ScLevelCounts sc_level_counts(const ScLevel *level)
{
    ScLevelCounts counts = {
        .groups = sc_level_count_placed(level, SC_KIND_GROUP),
        .terrains = sc_level_count_placed(level, SC_KIND_TERRAIN),
        .tiles = sc_level_count_placed(level, SC_KIND_TILE),
        .brushes = sc_level_count_placed(level, SC_KIND_BRUSH),
        .objects = sc_level_count_placed(level, SC_KIND_OBJECT),
        .lights = sc_level_count_placed(level, SC_KIND_LIGHT),
        .zones = sc_level_count_placed(level, SC_KIND_ZONE),
        .meshes = sc_level_count_placed(level, SC_KIND_MESH),
        .materials = sc_level_count_placed(level, SC_KIND_MATERIAL),
        .textures = sc_level_count_placed(level, SC_KIND_TEXTURE),
    };
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScMesh *mesh = sc_level_mesh_of(level, walk.record);
        counts.triangles += mesh->data.triangle_count;
        counts.vertices += mesh->data.vertex_count;
    }
    return counts;
}

const ScMesh *sc_level_mesh_of(const ScLevel *level, const ScRecord *record)
{
    const ScTile *tile = sc_tile_or_brush(record);
    return tile != NULL && tile->divided != NULL ? tile->divided
                                                 : sc_level_base_mesh_of(level, record);
}

const ScMesh *sc_level_base_mesh_of(const ScLevel *level, const ScRecord *record)
{
    switch (record->kind) {
    case SC_KIND_TILE:
        return sc_level_mesh(level, ((const ScTile *)record)->mesh);
    case SC_KIND_OBJECT:
        return sc_level_mesh(level, ((const ScObject *)record)->mesh);
    default:
        return sc_own_mesh_of(record);
    }
}

ScBounds sc_level_own_bounds_of(const ScLevel *level, const ScPlaced *placed)
{
    const ScMesh *mesh = sc_level_mesh_of(level, &placed->record);
    if (mesh != NULL)
        return mesh->data.bounds;
    const ScObject *object = sc_object_cast(&placed->record);
    return sc_object_class_bounds(
        sc_profile_class(sc_level_profile(level), object != NULL ? object->class_name : NULL));
}

/* An empty group is a point, so that it can still be found and moved. */
static ScBounds bounds_of_group(const ScLevel *level, const ScGroup *group)
{
    ScBounds bounds = sc_bounds_empty();
    const ScKinds kinds = SC_NODE_KINDS & ~SC_KIND_BIT(SC_KIND_GROUP);
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        if (sc_level_is_inside(level, walk.record, group->placed.record.id))
            bounds = sc_bounds_union(bounds, sc_level_bounds_of(level, walk.record));
    }
    g_autoptr(GArray) points = sc_level_path_of(level, &group->placed.record) != NULL
                                   ? sc_path_points(level, group)
                                   : NULL;
    for (guint i = 0; points != NULL && i < points->len; i++)
        bounds = sc_bounds_add(bounds, g_array_index(points, vec3s, i));
    return sc_bounds_is_empty(bounds) ? sc_bounds_add(bounds, group->placed.transform.position)
                                      : bounds;
}

ScBounds sc_level_bounds_of(const ScLevel *level, const ScRecord *record)
{
    if (record->kind == SC_KIND_GROUP)
        return bounds_of_group(level, sc_group_cast(record));
    const ScPlaced *placed = sc_placed_cast(record);
    if (placed != NULL)
        return sc_bounds_transform(sc_level_own_bounds_of(level, placed), &placed->matrix);
    if (sc_record_type(record->kind)->bounds != NULL)
        return sc_record_type(record->kind)->bounds(record);
    const ScZone *zone = sc_zone_cast(record);
    if (zone != NULL && !zone->start)
        return sc_bounds_add(sc_bounds_empty(), sc_zone_arrival(level, zone).position);
    return sc_bounds_empty();
}

ScBounds sc_level_framed_bounds_of(const ScLevel *level, const ScRecord *record)
{
    const ScZone *zone = sc_zone_cast(record);
    if (zone != NULL) {
        const ScBounds trigger = zone->start ? sc_bounds_empty() : sc_zone_trigger_bounds(zone);
        return sc_bounds_grow(sc_bounds_add(trigger, sc_zone_arrival(level, zone).position),
                              ZONE_SURROUNDINGS);
    }
    const ScBounds bounds = sc_level_bounds_of(level, record);
    const ScLight *light = sc_light_cast(record);
    if (light != NULL && sc_light_is_local(light))
        return sc_bounds_grow(bounds, FRAMED_REACH_SHARE * light->falloff_radius);
    return bounds;
}

ScBounds sc_level_bounds(const ScLevel *level)
{
    ScBounds bounds = sc_bounds_empty();
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk);)
        bounds = sc_bounds_union(bounds, sc_level_bounds_of(level, walk.record));
    return bounds;
}

bool sc_placed_is_in_view(const ScPlaced *placed)
{
    const ScTile *tile = sc_tile_or_brush(&placed->record);
    return !placed->hidden && !sc_is_trigger(&placed->record) && (tile == NULL || tile->visible);
}

ScBounds sc_level_view_bounds(const ScLevel *level)
{
    ScBounds bounds = sc_bounds_empty();
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        if (sc_placed_is_in_view(sc_placed_cast(walk.record)))
            bounds = sc_bounds_union(bounds, sc_level_bounds_of(level, walk.record));
    }
    return sc_bounds_is_empty(bounds) ? sc_grid_bounds(sc_level_grid(level)) : bounds;
}

const ScLight *sc_level_sun(const ScLevel *level)
{
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT)); sc_walk_next(&walk);) {
        const ScLight *light = (const ScLight *)walk.record;
        if (light->type == SC_LIGHT_DIRECTIONAL)
            return light;
    }
    return NULL;
}
