/* How much of a light a vertex should see, so that its triangles best reproduce the shadows on
 * them.
 *
 * A vertex's colour fades linearly to the far edges of its triangles. So a line is fitted, by least
 * squares, to what points on them see against their distance from the vertex, and the vertex takes
 * its value at 0. That keeps a shadow's edge steeper than a mean would. It can lie a little outside
 * 0 to 1, but only on the triangles that the edge crosses, so no ripples spread from it. */
#pragma once

#include "editor/bake/final/sample-points.h"
#include "editor/bake/lamps.h"

/* For one patch. Its points are found when a light first needs them. */
typedef struct {
    ScTracer *tracer;
    const ScSamplePoints *near;
    ScFanPoints fan;
    int filled;                   /* packets of `fan` */
    guint usable[SC_FAN_PACKETS]; /* a bit for each point, once all are filled */
} ScShadowFit;

void sc_shadow_fit_init(ScShadowFit *fit, ScTracer *tracer, const ScSamplePoints *points);
/* `lamp` is NULL for the sun. The SC_PACKET targets are directions for that, and points for a lamp.
 */
float sc_shadow_fit_seen(ScShadowFit *fit, const vec3s *targets, const ScLampWalk *lamp);
