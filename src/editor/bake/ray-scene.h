/* Triangles to trace rays against. The one file that knows Embree, and hides its version. */
#pragma once

#include "model/error.h"
#include "model/space.h"

typedef struct ScRayScene ScRayScene;

/* Room for this many vertices and triangles, to be filled in and then built. Building uses
 * `threads` threads, or every core for 0. */
ScRayScene *sc_ray_scene_new(size_t vertices, size_t triangles, int threads, GError **error);
void sc_ray_scene_free(ScRayScene *scene);

vec3s *sc_ray_scene_vertices(ScRayScene *scene);
/* Three for each triangle. */
uint32_t *sc_ray_scene_indices(ScRayScene *scene);
bool sc_ray_scene_build(ScRayScene *scene, GError **error);

/* Whether either side of a triangle lies on the ray within `reach`. Safe from any thread. */
bool sc_ray_scene_blocked(const ScRayScene *scene, ScRay ray, float reach);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScRayScene, sc_ray_scene_free)
