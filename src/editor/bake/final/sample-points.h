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
    uint8_t around[SC_MAX_SAMPLE_POINTS];       /* their numbers, in order round the vertex */
    ScFan fan; /* empty unless the vertex is in the open and sees its points */
} ScSamplePoints;

#define SC_FAN_PACKETS 3

/* Points spread evenly over a patch's triangles. Each packet covers them. */
typedef struct {
    ScSamplePoint points[SC_FAN_PACKETS][SC_PACKET];
    uint32_t vertices[SC_FAN_PACKETS][SC_PACKET]; /* of the patch, on each point's triangle */
    /* 0 at the vertex, and 1 on the far edges of the triangles. */
    float distances[SC_FAN_PACKETS][SC_PACKET];
} ScFanPoints;

/* Fills in one packet. False if the fan has no area, or very many triangles. */
bool sc_fan_points_fill(ScFanPoints *points, const ScTracer *tracer, ScFan fan, int packet);
/* A bit for each point of a packet that its vertex can see. */
guint sc_fan_points_seen(const ScFanPoints *points, ScTracer *tracer, int packet);

void sc_sample_points_find(ScSamplePoints *points, ScTracer *tracer, const ScPatches *patches,
                           uint32_t patch);
/* Takes the vertex itself as the only sample point. */
void sc_sample_points_use_vertex(ScSamplePoints *points);
