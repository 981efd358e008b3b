/* The collision world: a level's triangles, for a character's ray casts and sphere tests. Each tile
 * or object is one collider. */
#pragma once

#include "model/effects/actor.h"

/* What a query looks for. */
typedef enum {
    SC_TERRAIN_SOLID = 1 << 0,
    SC_TERRAIN_SCREEN = 1 << 1, /* solid and drawn: a roof, or what a camera must keep before */
    SC_TERRAIN_DEADLY = 1 << 2, /* death planes and the sea, solid or not */
} ScTerrainKind;

typedef struct {
    bool found;
    float distance;
    vec3s point;
    vec3s normal; /* on the ray's side */
    ScSurfaceRole role;
    guint collider, triangle; /* indices within the collision world */
} ScTouch;

typedef struct ScTerrain ScTerrain;

/* Of the level as it is now. */
ScTerrain *sc_terrain_new(const ScLevel *level);
void sc_terrain_free(ScTerrain *terrain);
/* Makes one of that level's objects solid. It must have a mesh, and stay within `swept`. Returns
 * its collider. */
guint sc_terrain_add_object(ScTerrain *terrain, const ScObject *object, ScBounds swept);
/* `offset` is from where the object stands in the level. */
void sc_terrain_move(ScTerrain *terrain, guint collider, vec3s offset);

/* The nearest triangle within `reach`, from either side. */
ScTouch sc_terrain_cast(const ScTerrain *terrain, ScTerrainKind kind, ScRay ray, float reach);
/* The centre of a ball after solid triangles have pushed it aside. Its height stays. */
vec3s sc_terrain_push(const ScTerrain *terrain, vec3s centre, float radius);
/* The floor and the ambient light for an actor who stands like this in `zone`. */
ScFooting sc_terrain_footing(const ScTerrain *terrain, const ScZone *zone, ScStance stance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTerrain, sc_terrain_free)
