/* Puts edges along the borders of shadows. Triangles are first halved until each border is nearly
 * straight in them, and then cut on both of its sides. */
#pragma once

#include "editor/subdivide/refine.h"

/* False when cancelled. */
bool sc_refine_along_shadows(ScRefinement *refinement, ScProgress *progress, GError **error);

/* How much error the splits have removed, in the units of sc_face_error(). It means nothing once
 * `progress` is cancelled. */
double sc_refinement_gain(const ScRefinement *refinement, ScProgress *progress);
