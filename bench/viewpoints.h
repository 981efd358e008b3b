/* Random places to stand, for judging masks. */
#pragma once

#include "editor/visibility/visibility.h"

/* Rays (ScRay) from eyes in the way they look; fewer than `count` if there is hardly any floor.
 * They are anywhere over the chosen floors, and share no random numbers with the generator. */
GArray *viewpoints_new(const ScLevel *level, const ScVisibilityOptions *options, guint count,
                       GError **error);
