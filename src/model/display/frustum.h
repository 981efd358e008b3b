/* Tells which boxes cannot put a pixel into a frame. */
#pragma once

#include "model/display/view.h"
#include "model/game/fog.h"

#define SC_FRUSTUM_SIDES 4

/* Without the near and far planes, which the camera sets to take in the whole level. */
typedef struct {
    vec3s eye;
    vec4s sides[SC_FRUSTUM_SIDES]; /* inward normal, and the eye's distance from the plane */
    vec3s fog_centre;
    float fog_reach;
} ScFrustum;

ScFrustum sc_frustum_new(const ScView *view, const ScFog *fog);
/* May also be true for a box that only comes close. */
bool sc_frustum_meets(const ScFrustum *frustum, const ScBounds *bounds);
