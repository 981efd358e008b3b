/* What collides, and in which shape. Walking and the exported collision mesh both ask here. */
#pragma once

#include "model/level/level.h"

#define SC_MAX_HULL_CORNERS 64

typedef enum {
    SC_CONTACT_NONE,
    SC_CONTACT_SOLID,
    SC_CONTACT_DEADLY, /* a death plane or the sea: it stops nothing, whether it is solid or not */
} ScContact;

/* Of a tile, brush, chunk of terrain or object with a mesh: its own choice, or else its piece's. */
ScCollisionShape sc_collision_shape_of(const ScLevel *level, const ScRecord *record);
/* Whether it is set to be solid, and has a shape to collide with. */
bool sc_tile_is_solid(const ScLevel *level, const ScTile *tile);
ScContact sc_tile_contact(const ScLevel *level, const ScTile *tile);
/* Gives each tile what its piece says as its own `solid` and `collision`, in a copy of a level that
 * is only exported. */
void sc_level_resolve_collision(ScLevel *level);

/* Makes the box and the hull of each of a level's meshes once. */
typedef struct ScCollisionShapes ScCollisionShapes;

/* The level must outlive it, unchanged. */
ScCollisionShapes *sc_collision_shapes_new(const ScLevel *level);
void sc_collision_shapes_free(ScCollisionShapes *shapes);
/* What a placed record collides as, in its own space and not divided for light; NULL for nothing.
 * It lives as long as `shapes`. A flat piece has no hull, and gets its mesh. */
const ScMesh *sc_collision_shapes_get(ScCollisionShapes *shapes, const ScRecord *record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScCollisionShapes, sc_collision_shapes_free)
