/* A chart is a piece of one batch with one material, over which texture and colour run on without a
 * seam, whole repeats aside. */
#pragma once

#include "editor/exchange/reduce/welded-mesh.h"

typedef struct {
    /* With an even texture, so any triangles that fill its outline look the same. All are, without
     * a shape error. */
    bool flat;
    vec2s slack; /* how far a texture coordinate of a curved one may be off */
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
