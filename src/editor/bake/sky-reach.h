/* How far a surface is shut off from the sky, which takes ambient light from closed rooms when no
 * bounces are traced. */
#pragma once

#include "editor/spatial/ray-scene.h"

typedef struct {
    const ScRay *surface; /* points just off the surface, each with the normal of its face */
    int count;
    vec3s normal;
    float twist; /* of the rays about the normal, in turns */
    bool quick;  /* one packet of rays, however uncertain that leaves it */
} ScSkyQuery;

typedef struct {
    float shut_off; /* 1 if no ray gets out, and 0 from a sixteenth of them */
    float variance;
    int rays;
} ScSkyReach;

ScSkyReach sc_sky_reach(const ScRayScene *scene, const ScSkyQuery *query);
