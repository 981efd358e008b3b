/* The polygons that cuts leave of a chunk, as triangles with no T-junctions between them or towards
 * the next chunks. */
#pragma once

#include "model/terrain/cuts.h"

typedef struct {
    vec3s corners[3];         /* in the terrain's own space */
    int x, z;                 /* its square */
    ScTerrainVertex whole[3]; /* the triangle of that square which it is, or lies in or under */
    const ScBrush *brush;     /* these two are NULL for the ground */
    const ScSolidFace *face;
} ScTerrainTriangle;

/* All the triangles (ScTerrainTriangle) of these squares, cut or not. NULL if the cuts are too much
 * work. */
GArray *sc_terrain_stitch(const ScTerrain *terrain, ScTerrainCuts *cuts, ScTerrainRange squares);
