/* A chart is a piece of one batch with one material, over which texture and colour run on without a
 * seam, whole repeats aside. With no shape error it is flat and its texture even, so any triangles
 * that fill its outline have the same shape and texture. */
#pragma once

#include "editor/exchange/reduce/welded-mesh.h"

typedef struct {
    bool flat;
    vec2s slack; /* how far a texture coordinate may be off; infinite if it does not matter */
    /* The ground of a terrain that may change its shape has no seams, since its texture is
     * projected anew. 0 for other charts. */
    float texture_size;
} ScChart;

/* Colours that differ by up to this many bytes where they meet are joined. */
int sc_seam_gap(ScReduceLimits limits);
/* Sets the chart of each triangle, and returns the ScChart. A chart has the same texture
 * coordinates in all its corners at a point, unless it has a `texture_size`. */
GArray *sc_charts_find(ScWeldedMesh *mesh, ScReduceLimits limits);
/* Gives the reshaped triangles of terrain their texture coordinates. */
void sc_charts_project(ScWeldedMesh *mesh, const GArray *charts);
