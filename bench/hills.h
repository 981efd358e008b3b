/* The level that the benchmarks of editing and of scale work on. */
#pragma once

#include "model/level/level.h"

/* The side, in cells, of hills with about 260,000 triangles. */
#define LEVEL_SIDE 120
#define FLOOR_PIECE 1
#define WALL_PIECE 2

typedef enum {
    MANY_TILES, /* each with a small mesh of its own, as an import leaves them */
    FEW_MESHES, /* each spread over the whole level, so that every ray meets them all */
} Makeup;

/* Baked, textured hills from the origin on, `side` by `side` + 1 cells of 18 triangles. */
ScLevel *hills_new(Makeup makeup, int side);
/* The point of the hills at a place. */
vec3s on_hills(float x, float z);
