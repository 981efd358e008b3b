/* What the parts of the benchmark share. */
#pragma once

#include "hills.h"
#include "timing.h"

/* Each prints a table. The first two return whether every step was quick enough. */
bool time_picks(const ScLevel *level, bool limited);
bool time_gestures(const ScLevel *level);
/* With `crowded_too`, also on a level of 50,000 of its floors. */
void time_problems(const ScLevel *level, bool crowded_too);
/* Whether pose, trail and cloak together keep within their share of a frame. */
bool time_effects(const ScLevel *level);
void time_object_lights(void);
/* Imports OBJ files with a material for each face. */
void time_many_materials(void);
/* Whether each of the files, whose list ends with NULL, was imported quickly enough. */
bool time_imports(char **paths);
