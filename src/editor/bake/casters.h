/* Which of a level's triangles block light. */
#pragma once

#include "editor/bake/ray-scene.h"
#include "model/level.h"

/* Whether any of the one box lies between the other and the sun. */
bool sc_box_may_shade(ScBounds caster, ScBounds receiver, vec3s to_sun);

/* Every shadow-casting tile and brush without its blended faces, less those too far from
 * `receivers` to matter under the level's bake settings. */
ScRayScene *sc_casters_scene_new(const ScLevel *level, ScBounds receivers, int threads,
                                 GError **error);
