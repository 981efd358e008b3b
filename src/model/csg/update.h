/* Keeps the meshes of a level's brushes in step with the brushes that they touch. */
#pragma once

#include "model/level/evaluate.h"

/* For an evaluated level that has just been read. Messages start with a path. */
bool sc_level_build_csg(ScLevel *level, GError **error);
/* After sc_level_reevaluate(), and like it. `edited` includes what that replaced. Only brushes that
 * touch a change are worked out again, and their light and paint are resampled. */
bool sc_level_update_csg(ScLevel *level, const ScReplaced *edited, ScReplaced *replaced,
                         GError **error);
