#include "model/game/collision-shapes.h"

#include "model/geometry/mesh-hull.h"
#include "model/level/level-query.h"

struct ScCollisionShapes {
    const ScLevel *level;
    GHashTable *boxes, *hulls; /* from a mesh to another */
};

ScCollisionShape sc_collision_shape_of(const ScLevel *level, const ScRecord *record)
{
    static const ScCollisionShape chosen[] = {[SC_TILE_COLLIDES_AS_MESH] = SC_COLLIDES_AS_MESH,
                                              [SC_TILE_COLLIDES_AS_BOX] = SC_COLLIDES_AS_BOX,
                                              [SC_TILE_COLLIDES_AS_HULL] = SC_COLLIDES_AS_HULL};
    const ScTile *tile = sc_tile_cast(record);
    if (tile != NULL && tile->collision != SC_TILE_COLLIDES_AS_PIECE)
        return chosen[tile->collision];
    const ScMesh *mesh = sc_level_base_mesh_of(level, record);
    return mesh != NULL ? mesh->collision : SC_COLLIDES_NOT;
}

bool sc_tile_is_solid(const ScLevel *level, const ScTile *tile)
{
    return tile->solid && sc_collision_shape_of(level, &tile->placed.record) != SC_COLLIDES_NOT;
}

ScContact sc_tile_contact(const ScLevel *level, const ScTile *tile)
{
    const ScSurfaceRole role = sc_profile_surface_role(sc_level_profile(level), tile->surface);
    if (role == SC_SURFACE_NO_FLOOR ||
        sc_collision_shape_of(level, &tile->placed.record) == SC_COLLIDES_NOT)
        return SC_CONTACT_NONE;
    if (role == SC_SURFACE_DEATH_PLANE || role == SC_SURFACE_SEA)
        return SC_CONTACT_DEADLY;
    return tile->solid ? SC_CONTACT_SOLID : SC_CONTACT_NONE;
}

void sc_level_resolve_collision(ScLevel *level)
{
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_TILE)); sc_walk_next(&walk);) {
        const ScCollisionShape shape = sc_collision_shape_of(level, walk.record);
        if (shape == SC_COLLIDES_AS_MESH)
            continue;
        ScTile *tile = (ScTile *)sc_record_copy(walk.record);
        if (shape == SC_COLLIDES_NOT)
            tile->solid = false;
        else
            tile->collision =
                shape == SC_COLLIDES_AS_BOX ? SC_TILE_COLLIDES_AS_BOX : SC_TILE_COLLIDES_AS_HULL;
        sc_record_unref(sc_level_swap(level, sc_record_key(walk.record), SC_RECORD(tile)));
    }
}

ScCollisionShapes *sc_collision_shapes_new(const ScLevel *level)
{
    ScCollisionShapes *shapes = g_new(ScCollisionShapes, 1);
    *shapes = (ScCollisionShapes){
        level,
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sc_mesh_unref),
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sc_mesh_unref),
    };
    return shapes;
}

void sc_collision_shapes_free(ScCollisionShapes *shapes)
{
    g_hash_table_unref(shapes->boxes);
    g_hash_table_unref(shapes->hulls);
    g_free(shapes);
}

const ScMesh *sc_collision_shapes_get(ScCollisionShapes *shapes, const ScRecord *record)
{
    const ScCollisionShape shape = sc_collision_shape_of(shapes->level, record);
    const ScMesh *mesh = sc_level_base_mesh_of(shapes->level, record);
    if (shape == SC_COLLIDES_NOT)
        return NULL;
    if (shape == SC_COLLIDES_AS_MESH)
        return mesh;
    GHashTable *made = shape == SC_COLLIDES_AS_BOX ? shapes->boxes : shapes->hulls;
    ScMesh *simple = g_hash_table_lookup(made, mesh);
    if (simple != NULL)
        return simple;
    simple = shape == SC_COLLIDES_AS_BOX ? sc_mesh_box(mesh->data.bounds)
                                         : sc_mesh_hull(&mesh->data, SC_MAX_HULL_CORNERS);
    if (simple == NULL)
        simple = (ScMesh *)sc_record_ref(&mesh->record);
    g_hash_table_insert(made, (gpointer)mesh, simple);
    return simple;
}
