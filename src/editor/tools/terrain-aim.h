/* What the terrain tools share: aiming at the ground through what stands on it, spacing dabs along
 * a drag, and marks that follow the ground. Places are in the terrain's own space. */
#pragma once

#include "editor/terrain/sculpt.h"
#include "editor/tools/tool.h"

/* The nearest terrain under the pointer that is neither hidden nor locked, holes and cuts aside;
 * or NULL. */
const ScTerrain *sc_aim_at_terrain(const ScToolContext *context, vec3s *own);
bool sc_aim_at_this_terrain(const ScPointer *pointer, const ScTerrain *terrain, vec3s *own);
/* A length along the ground in the level as one of its own space. */
float sc_terrain_own_length(const ScTerrain *terrain, float cells);
/* The terrain with the id of this one, as the level has it now. */
const ScTerrain *sc_tool_terrain_now(const ScToolContext *context, const ScTerrain *terrain);

typedef struct {
    /* With a reference. Aiming at the ground as it was keeps a hill from growing towards the eye.
     */
    ScTerrain *before;
    bool on_ground;
    vec3s pointed, last_dab;
} ScTerrainStroke;

ScTerrainStroke sc_terrain_stroke_start(const ScTerrain *terrain);
/* The dabs (ScTerrainDab) like `brush` that lead to the pointer, evenly spaced however fast it
 * moves, and weakened by a pen's pressure. The radius of `brush` is in the level's cells. */
GArray *sc_terrain_stroke_advance(ScTerrainStroke *stroke, const ScPointer *pointer,
                                  ScTerrainDab brush);

/* A line that follows the ground. */
void sc_mark_on_terrain(ScOverlay *overlay, const ScTerrain *terrain, vec3s from, vec3s to,
                        ScRgba color);
/* `radius` is in the level's cells. */
void sc_mark_terrain_ring(ScOverlay *overlay, const ScTerrain *terrain, vec3s centre, float radius);
/* The edges of the triangles near a place. */
void sc_mark_terrain_edges(ScOverlay *overlay, const ScTerrain *terrain, vec3s centre);

/* For [ and ]. */
float sc_terrain_radius_step(float radius, int direction);
