/* Terrains for tests, and measures of their chunks. */
#pragma once

#include "editor/document/edit.h"
#include "model/terrain/field.h"
#include "support/support.h"

/* The level's first. */
const ScTerrain *terrain_of(const ScLevel *level);
/* An edit's copy of it. */
ScTerrain *edit_terrain(ScEdit *edit);
/* Gives it hills that no two seeds share. */
void roughen(ScLevel *level, guint32 seed, float height);

/* The area of the chunks' triangles with this material; of those seen from above, if `in_plan`. */
double terrain_area(const ScLevel *level, ScId material, bool in_plan);
/* The length of the edges that only one triangle of the chunks has, blended ones aside. Those whose
 * middle is within `slack` of another such do not count. */
double open_edge_length(const ScLevel *level, float slack);
/* That the chunks are those that opening the level's file gives, with the same colours. */
void assert_chunks_as_saved(const ScLevel *level);
