/* What subtracting brushes do to a terrain, which is solid under its triangles. */
#pragma once

#include "model/csg/solid.h"
#include "model/level/level.h"
#include "model/terrain/field.h"

/* The brushes of a level that cut one terrain. */
typedef struct ScTerrainCuts ScTerrainCuts;

bool sc_brush_cuts_terrain(const ScBrush *brush, const ScTerrain *terrain);
/* A box of the level in the terrain's own space. */
ScBounds sc_terrain_own_box(const ScTerrain *terrain, ScBounds bounds);

ScTerrainCuts *sc_terrain_cuts_new(const ScLevel *level, const ScTerrain *terrain);
void sc_terrain_cuts_free(ScTerrainCuts *cuts);

/* A convex part of one of a square's two triangles, or of a brush's face under it. */
typedef struct {
    ScPolygon *polygon; /* in the terrain's own space and the kernel's units */
    int half;
    const ScBrush *brush; /* these two are NULL for the ground */
    const ScSolidFace *face;
} ScCutPolygon;

/* Narrows the next function to the brushes near these squares. Returns whether there are any. */
bool sc_terrain_cuts_focus(ScTerrainCuts *cuts, ScTerrainRange squares);
/* All that shows (ScCutPolygon) of a square; NULL if no brush is near it or its neighbours. */
GArray *sc_terrain_cut_square(ScTerrainCuts *cuts, int x, int z);
/* Adds work to that since the focus was set. Returns false once it is too much, and from then on
 * the results are incomplete. */
bool sc_terrain_cuts_spend(ScTerrainCuts *cuts, size_t work);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTerrainCuts, sc_terrain_cuts_free)
