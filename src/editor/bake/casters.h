/* Which of a level's triangles block light. */
#pragma once

#include "editor/bake/ray-scene.h"
#include "editor/bake/sky-box.h"

/* Whether any of the one box lies between the other and the sun. */
bool sc_box_may_shade(ScBounds caster, ScBounds receiver, vec3s to_sun);

/* The size of these tiles and brushes without their blended faces. It has no arrays yet. */
ScTriangles sc_casters_count(const ScLevel *level, const GPtrArray *casters);
void sc_casters_fill(const ScLevel *level, const GPtrArray *casters, const ScTriangles *triangles);

/* Collapses the shells that cast no shadow: the sky box, and small ones that are inside out.
 * Sets `inside_out` to the ScBounds of the latter. */
void sc_casters_drop_shells(const ScTriangles *triangles, const ScSkyBox *sky, GArray *inside_out);

/* Every shadow-casting tile and brush without its blended faces and those shells, less the ones too
 * far from `receivers` to matter under the level's bake settings. */
ScRayScene *sc_casters_scene_new(const ScLevel *level, const ScSkyBox *sky, ScBounds receivers,
                                 int threads, GArray *inside_out, GError **error);
