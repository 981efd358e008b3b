/* Puts materials and holes on an unfinished terrain. `limits` may be NULL. */
#pragma once

#include "editor/terrain/sculpt.h"

/* The squares whose middle is under the dab, and the one that its own is on. Without a dab, all. */
void sc_terrain_paint_squares(ScTerrain *terrain, uint8_t slot, const ScTerrainDab *dab,
                              const ScGroundLimits *limits);
void sc_terrain_paint_holes(ScTerrain *terrain, bool holes, const ScTerrainDab *dab);
/* Blends the material in at the vertices under the dab. Without a dab, fully at all. */
void sc_terrain_paint_blend(ScTerrain *terrain, uint8_t slot, const ScTerrainDab *dab,
                            const ScGroundLimits *limits);
