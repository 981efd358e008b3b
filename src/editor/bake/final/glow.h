/* The light of glowing faces. What would arrive with nothing in the way is worked out and not
 * sampled, so only shadows can be noisy. */
#pragma once

#include "editor/bake/final/emitters.h"
#include "editor/bake/final/sample-points.h"

/* What reaches a patch directly, as at `place`, which is on it. Adds the variance of its channels'
 * mean to `variance`. */
vec3s sc_glow_direct(ScTracer *tracer, const ScEmitters *emitters, const ScSamplePoints *points,
                     vec3s place, float *variance);

/* One random emitter's light at a point, scaled to stand for all of them, if `ray` is clear up to
 * the distance 1. False if it is none. */
bool sc_glow_sample(const ScEmitters *emitters, vec3s point, vec3s normal, uint32_t random,
                    ScRay *ray, vec3s *light);
