/* Carries light and paint from the tiles that a reload replaces to those that it makes. */
#pragma once

#include "model/level/level.h"

/* In cells: what lies further than this from any old surface is new, and gets no paint. */
#define SC_CARRY_REACH 1.0F

/* Gives the unfinished `tile` layers for `mesh`, by position and normal in the mesh's own space.
 * `donors` are tiles of `level` whose meshes are in that space too. */
void sc_tile_carry_from(ScTile *tile, const ScMesh *mesh, const ScLevel *level,
                        const GPtrArray *donors);
