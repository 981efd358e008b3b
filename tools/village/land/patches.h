/* Sorts polygons into squares of the map, each of which becomes a tile that regions can cull. */
#pragma once

#include "site.h"

typedef struct Patches Patches;

/* Tiles are called "`name` x, z", after their north-west corner. `side` is in cells. */
Patches *patches_new(const char *name, int side);
/* The shape that takes, in the level's coordinates, what belongs at `point`. */
Shape *patches_at(Patches *patches, vec3s point);
/* Places a tile for each square that got anything, and frees `patches`. `surface` may be NULL. */
void patches_place(Patches *patches, Site *site, PieceBody body, const char *surface);
