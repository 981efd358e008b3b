/* What the parts of the benchmark share. */
#pragma once

#include "model/level.h"
#include "timing.h"

/* The levels are this many cells a side, from the origin. */
#define LEVEL_SIDE 120

typedef enum {
    MANY_TILES, /* each with a small mesh of its own, as an import leaves them */
    FEW_MESHES, /* each spread over the whole level, so that every ray meets them all */
} Makeup;

/* Baked hills of about 260,000 triangles. Piece 1 of the palette is a floor and piece 2 a wall. */
ScLevel *hills_new(Makeup makeup);
#define FLOOR_PIECE 1
#define WALL_PIECE 2
/* The point of the hills at a place. */
vec3s on_hills(float x, float z);

/* Each prints a table. The first returns whether every step was quick enough. */
bool time_gestures(const ScLevel *level);
void time_files(const ScLevel *level);
/* With `crowded_too`, also on a level of 50,000 of its floors. */
void time_problems(const ScLevel *level, bool crowded_too);
/* Whether pose, trail and cloak together keep within their share of a frame. */
bool time_effects(const ScLevel *level);
/* Whether each of the files, whose list ends with NULL, was imported quickly enough. */
bool time_imports(char **paths);
