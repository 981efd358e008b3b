/* Queries on a level that span several records. */
#pragma once

#include "model/level/level.h"

typedef struct {
    guint groups, terrains, tiles, brushes, objects, lights, zones, meshes, materials, textures;
    size_t triangles, vertices; /* of all tiles, brushes and terrain, as placed */
} ScLevelCounts;

ScLevelCounts sc_level_counts(const ScLevel *level);

/* The mesh of a tile, brush or object. NULL for an object without one, and for other kinds. */
const ScMesh *sc_level_mesh_of(const ScLevel *level, const ScRecord *record);
/* The same before it is divided for light. */
const ScMesh *sc_level_base_mesh_of(const ScLevel *level, const ScRecord *record);
/* A placed record's box before its transform. */
ScBounds sc_level_own_bounds_of(const ScLevel *level, const ScPlaced *placed);
/* The box around a placed record, a local light or the arrival of a zone that is not the start
 * zone, or round all of those in a group; empty for anything else. */
ScBounds sc_level_bounds_of(const ScLevel *level, const ScRecord *record);
/* What "frame" shows of it: also some of a light's reach, and a zone's trigger and surroundings. */
ScBounds sc_level_framed_bounds_of(const ScLevel *level, const ScRecord *record);
/* The box around every tile, brush and object. */
ScBounds sc_level_bounds(const ScLevel *level);
/* Neither hidden in the editor nor invisible in the game. */
bool sc_placed_is_in_view(const ScPlaced *placed);
/* What "frame everything" shows: the same without hidden and invisible things, or else the grid. */
ScBounds sc_level_view_bounds(const ScLevel *level);

/* The first directional light, or NULL. */
const ScLight *sc_level_sun(const ScLevel *level);
