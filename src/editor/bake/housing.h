/* The small shell round a lamp, such as a bulb, a lantern or a flame, with its fittings. It lets
 * that lamp's light out, and casts shadows from every other light as usual. */
#pragma once

#include "editor/spatial/ray-scene.h"

/* How far from a lamp its housing is looked for. In cells. */
#define SC_HOUSING_REACH 1.75F

typedef struct {
    ScBounds shell;    /* surfaces in this box are lit by the lamp from behind too */
    GArray *triangles; /* uint32_t, of the ray scene, in rising order; NULL for all */
} ScHousing;

/* NULL for a lamp in the open, in a room or in a wall. `inside_out` is the box of a shell round
 * the lamp that has been taken out of the scene, or NULL. Safe from any thread. */
ScHousing *sc_housing_find(const ScRayScene *scene, vec3s lamp, const ScBounds *inside_out);
/* For a lamp that casts no shadows: every triangle lets its light through. */
ScHousing *sc_housing_of_everything(void);
void sc_housing_free(ScHousing *housing);

/* As sc_ray_scene_blocked(), but the ray passes through the housing, which may be NULL. */
bool sc_housing_blocked(const ScHousing *housing, const ScRayScene *scene, ScRay ray, float reach);
/* The same for a packet of rays that end at the distance 1, with a bit for each. */
guint sc_housing_blocked_bundle(const ScHousing *housing, const ScRayScene *scene,
                                const ScRay *rays, int count);
