/* A chart is a flat piece of one batch with one material, over which the texture runs on evenly,
 * whole repeats aside. Any triangles that fill its outline have the same shape and texture. */
#pragma once

#include "editor/exchange/reduce/welded-mesh.h"

typedef struct {
    vec3s origin, normal;
    vec2s uv;        /* at the origin */
    vec3s slopes[2]; /* of u and v */
    vec2s slack;     /* how far a texture coordinate may be off; infinite without a texture */
    bool repeats[2];
} ScChart;

/* Sets the chart of each triangle, and returns the ScChart. Triangles whose colours differ by up to
 * `color_gap` where they meet are joined, and then share their vertices. */
GArray *sc_charts_find(ScWeldedMesh *mesh, int color_gap);
/* A vertex's own texture coordinates, moved by whole repeats to fit the chart. */
vec2s sc_chart_uv(const ScChart *chart, const ScWeldedMesh *mesh, uint32_t vertex);
