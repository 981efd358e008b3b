/* The island as a field: roughly the distance to the ground, and negative inside it. Unlike a
 * height map, a field can have overhangs and a cave. */
#pragma once

#include "land/plan.h"

/* Writes the field at each of `count` heights above one point of the map. */
void field_of_column(float x, float z, const float *heights, int count, float *field);
/* Negative in the air of the cave. */
float cave_distance(vec3s point);
