/* The collision world: a level's triangles, for a character's ray casts and sphere tests. Each tile
 * or object is one collider, and a tile's box or hull another. */
#pragma once

#include "model/effects/actor.h"

/* What a query looks for. */
typedef enum {
    SC_COLLISION_SOLID = 1 << 0,
    SC_COLLISION_VISIBLE = 1 << 1, /* solid and drawn: a roof, or what a camera must keep before */
    SC_COLLISION_DEADLY = 1 << 2,  /* death planes and the sea, solid or not */
} ScCollisionMask;

typedef struct {
    bool found;
    float distance;
    vec3s point;
    vec3s normal; /* on the ray's side */
    ScSurfaceRole role;
    guint collider, triangle; /* indices within the collision world */
} ScCollisionHit;

typedef struct ScCollisionWorld ScCollisionWorld;

/* Of the level as it is now. */
ScCollisionWorld *sc_collision_new(const ScLevel *level);
void sc_collision_free(ScCollisionWorld *world);
/* Makes one of that level's objects solid. It must have a mesh, and stay within `swept`. Returns
 * its collider. */
guint sc_collision_add_object(ScCollisionWorld *world, const ScObject *object, ScBounds swept);
/* `offset` is from where the object stands in the level. */
void sc_collision_move(ScCollisionWorld *world, guint collider, vec3s offset);

/* The nearest triangle within `reach`, from either side. */
ScCollisionHit sc_collision_cast(const ScCollisionWorld *world, ScCollisionMask kind, ScRay ray,
                                 float reach);
/* Whether a collider is a small free-standing piece, such as a barrel or a lamp, whose base is
 * below `height`. */
bool sc_collision_is_furniture(const ScCollisionWorld *world, guint collider, float height);
/* The centre of a ball after solid triangles have pushed it aside. Its height stays. */
vec3s sc_collision_push(const ScCollisionWorld *world, vec3s centre, float radius);
/* The floor and the ambient light for an actor who stands like this in `zone`. */
ScSurroundings sc_collision_surroundings(const ScCollisionWorld *world, const ScZone *zone,
                                         ScStance stance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScCollisionWorld, sc_collision_free)
