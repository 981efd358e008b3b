/* The points that stand for the visible surface around a patch. */
#pragma once

#include "editor/bake/final/patches.h"

#define SC_MAX_SPOTS 16
G_STATIC_ASSERT(SC_MAX_SPOTS <= SC_PACKET);

typedef struct {
    vec3s origin; /* just off the surface */
    vec3s normal; /* of its face */
} ScLightSpot;

typedef struct {
    const ScSample *sample;
    uint32_t seed; /* from where the patch is, so that other edits leave its noise as it was */
    ScLightSpot spots[SC_MAX_SPOTS]; /* any few in a row are spread over the whole */
    int count;                       /* 0 when all around is buried */
} ScLightSpots;

void sc_spots_find(ScLightSpots *spots, ScTracer *tracer, const ScPatches *patches, uint32_t patch);
/* Takes the vertex itself as the only spot. */
void sc_spots_use_vertex(ScLightSpots *spots);
