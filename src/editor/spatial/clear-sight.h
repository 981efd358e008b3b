/* Finds a place for the camera from which nothing hides a thing. */
#pragma once

#include "model/level/level.h"

/* If something below `ceiling` is between `eye` and the box, turns the eye round the box's middle
 * and brings it closer, as little as gives a clear view. False if it stays: the view is clear, or
 * the box is buried. */
bool sc_find_clear_sight(const ScLevel *level, ScBounds box, float ceiling, vec3s *eye);
