/* Carries light and paint from the tiles that a reload replaces to those that it makes. */
#pragma once

#include "model/level/level.h"

/* In cells: what lies further than this from any old surface is new, and gets no paint. */
#define SC_CARRY_REACH 1.0F

typedef struct {
    const ScTile *tile;
    mat4s matrix; /* from the space of its mesh to that of the mesh that takes its layers */
} ScDonor;

/* Gives the unfinished `tile` layers for `mesh`, by position and normal. `donors` has ScDonor, with
 * tiles of `level`. */
void sc_tile_carry_from(ScTile *tile, const ScMesh *mesh, const ScLevel *level,
                        const GArray *donors);
