/* Gives an unfinished terrain other vertices. What stays of it stays in its place, with its light
 * and paint. Sides must be from 2 to SC_MAX_TERRAIN_SIDE vertices. */
#pragma once

#include "model/terrain/field.h"

/* Keeps these vertices. Those beyond the edge continue the edge. */
void sc_terrain_resize(ScTerrain *terrain, ScTerrainRange vertices);
/* Makes four squares of each, with the same shape. */
void sc_terrain_double_detail(ScTerrain *terrain);
/* Keeps every other vertex. A side of an odd number of squares grows by one. */
void sc_terrain_halve_detail(ScTerrain *terrain);
