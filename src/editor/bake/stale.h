/* Marks the terms of a lighting that an edit can change, and chooses which to trace first. */
#pragma once

#include "editor/bake/lighting.h"
#include "model/display/frustum.h"

/* Each pair of boxes is before and after the edit, and either may be empty. */
typedef struct {
    bool color, sun, occlusion; /* everywhere */
    float sun_turn;             /* in radians; 0 also where soft shadows need not be kept */
    ScBounds lamps[2];          /* the reach of those that changed */
    ScBounds geometry[2];       /* the triangles that changed */
} ScStaleTerms;

/* Sets `approximate` if tracing them again may differ from a fresh bake. */
void sc_stale_mark(ScLighting *lighting, const ScStaleTerms *stale);

/* Makes `wanted` the stale receivers that one of the `views` (ScFrustum) shows, or all stale ones
 * if there are no views. If none is shown, it takes as many of the rest as are lit in a moment. */
void sc_stale_choose(ScLighting *lighting, const GArray *views);
/* Makes every receiver `wanted`, stale or not. */
void sc_stale_choose_all(ScLighting *lighting);
