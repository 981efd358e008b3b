/* The lights that a bake includes, sorted into a grid by where they reach. A directional light is
 * a lamp that is very far away. */
#pragma once

#include "editor/bake/housing.h"
#include "editor/bake/terms.h"
#include "model/level/level.h"

typedef struct ScLamps ScLamps;

#define SC_SOURCE_POINTS 16

/* Borrows the level's lights. The grid is finest within `bounds`, and right everywhere. */
ScLamps *sc_lamps_new(const ScLevel *level, ScBounds bounds);
void sc_lamps_free(ScLamps *lamps);

/* Finds the housings of the lamps that reach into `bounds`; until then none has one. They hold for
 * this scene only. `inside_out` has the ScBounds of the shells that were taken out of it. */
void sc_lamps_find_housings(ScLamps *lamps, const ScRayScene *scene, const GArray *inside_out,
                            ScBounds bounds, int threads);

guint sc_lamps_count(const ScLamps *lamps);
const ScLight *sc_lamps_at(const ScLamps *lamps, guint index);
/* SC_SOURCE_POINTS points on a lamp that has a size, of which any short run covers it evenly; else
 * NULL. They are found with the housings. */
const vec3s *sc_lamps_source_points(const ScLamps *lamps, guint index);

/* Walks the lamps that light a point unless something is in the way, in the order of their ids:
 * `for (ScLampWalk walk = sc_lamps_walk(lamps, position, normal); sc_lamp_next(&walk);)`. */
typedef struct {
    const ScLight *light;
    const ScHousing *housing; /* may be NULL */
    guint index;
    vec3s arriving; /* of a dome: all its light, whichever way the surface faces */
    bool from_sky;  /* a dome, or a sun in a level with sky faces: see sc_sky_lamp_seen() */
    const ScLamps *lamps;
    vec3s position, normal;
    const guint *next, *end;
} ScLampWalk;

ScLampWalk sc_lamps_walk(const ScLamps *lamps, vec3s position, vec3s normal);
bool sc_lamp_next(ScLampWalk *walk);
/* Adds the light of the current lamp, times its visible fraction `seen`. */
void sc_lamplight_add(ScLamplight *sum, const ScLampWalk *walk, float seen);

/* The `seen` of a lamp that is `from_sky`. A dome's suns, or the points of a large sun, are looked
 * at from the `count` origins in turn. */
float sc_sky_lamp_seen(const ScLampWalk *walk, const ScRayScene *scene, const vec3s *origins,
                       int count, size_t *rays);
/* The same on average, from one ray that `chance` picks. That is from 0 up to 1. */
float sc_sky_lamp_sample(const ScLampWalk *walk, const ScRayScene *scene, float chance);

/* Whether light from `bulb` gets to `origin`. A surface that the bulb lies on does not hide it. */
bool sc_bulb_is_seen(const ScRayScene *scene, const ScHousing *housing, vec3s origin, vec3s bulb);
/* The ray that sc_bulb_is_seen() traces. It ends at distance 1. */
ScRay sc_ray_to_bulb(vec3s origin, vec3s bulb);
/* The box beyond which a light does nothing; empty for one that no bake includes. */
ScBounds sc_lamp_reach(const ScLight *light);
/* A box that holds all the shadow that `caster` throws on `receivers` under a baked light. */
ScBounds sc_lamp_shadow(const ScLight *light, ScBounds caster, ScBounds receivers);
/* The box in which all rays to the light end. */
ScBounds sc_lamp_source_bounds(const ScLight *light);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScLamps, sc_lamps_free)
