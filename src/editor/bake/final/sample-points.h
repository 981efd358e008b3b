/* Points on the visible surface around a patch, over which its light is averaged. */
#pragma once

#include "editor/bake/final/patches.h"

#define SC_MAX_SAMPLE_POINTS 16
G_STATIC_ASSERT(SC_MAX_SAMPLE_POINTS <= SC_PACKET);

typedef struct {
    vec3s origin; /* just off the surface */
    vec3s normal; /* of its face */
} ScSamplePoint;

typedef struct {
    const ScSample *sample;
    /* A hash of the patch's position, so that edits elsewhere do not change its noise. */
    uint32_t seed;
    ScSamplePoint points[SC_MAX_SAMPLE_POINTS]; /* any short run of them covers the whole patch */
    int count;                                  /* 0 when the whole surface around is buried */
} ScSamplePoints;

void sc_sample_points_find(ScSamplePoints *points, ScTracer *tracer, const ScPatches *patches,
                           uint32_t patch);
/* Takes the vertex itself as the only sample point. */
void sc_sample_points_use_vertex(ScSamplePoints *points);
