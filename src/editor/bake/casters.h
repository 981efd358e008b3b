/* Which of a level's triangles block light. */
#pragma once

#include "editor/bake/shells.h"
#include "editor/spatial/ray-scene.h"
#include "model/level/level.h"

/* A shadow-casting triangle is sky if its corners lie outside `contents`. */
typedef struct {
    bool found;
    ScBounds contents;
} ScSkyBox;

static inline bool sc_sky_box_has(const ScSkyBox *sky, vec3s corner)
{
    return sky->found && !sc_box_holds(sky->contents, corner);
}

/* Whether any part of `caster` lies between `receiver` and the sun. */
bool sc_box_may_shade(ScBounds caster, ScBounds receiver, vec3s to_sun);

/* Counts the vertices and triangles of these tiles and brushes, without alpha-blended faces. The
 * caller allocates the arrays, and sc_casters_fill() fills them. */
ScTriangles sc_casters_count(const ScLevel *level, const GPtrArray *casters);
void sc_casters_fill(const ScLevel *level, const GPtrArray *casters, const ScTriangles *triangles);

/* Collapses the shells that cast no shadow: the sky box, and small ones that are inside out.
 * Sets `inside_out` to the ScBounds of the latter. */
void sc_casters_drop_shells(const ScTriangles *triangles, const ScSkyBox *sky, GArray *inside_out);

/* A ray scene of these tiles and brushes, whose vertices it has in order. `options` need only say
 * how to build it. */
ScRayScene *sc_casters_scene_of(const ScLevel *level, const GPtrArray *casters, const ScSkyBox *sky,
                                ScRaySceneOptions options, GArray *inside_out, GError **error);
/* A ray scene of all that can shade the box `receivers` under the level's bake settings.
 * Alpha-blended faces and the shells above are left out. */
ScRayScene *sc_casters_scene_new(const ScLevel *level, const ScSkyBox *sky, ScBounds receivers,
                                 int threads, GArray *inside_out, GError **error);
