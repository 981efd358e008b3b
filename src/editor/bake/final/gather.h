/* The light that comes to a patch from all around: sky, ground and bounces. */
#pragma once

#include "editor/bake/final/paths.h"
#include "editor/bake/final/sample-points.h"

#define SC_CRACK_RAYS 128

typedef struct {
    vec3s *directions;       /* around +Z, one for each ray that leaves a patch */
    vec3s *crack_directions; /* SC_CRACK_RAYS of them */
    ScPathTracer *path_tracer;
} ScGatherer;

/* Borrows `lamps` and `emitters`. */
ScGatherer *sc_gatherer_new(const ScMixer *mixer, const ScLamps *lamps, const ScEmitters *emitters);
void sc_gatherer_free(ScGatherer *gatherer);

/* Traces the patch's hemisphere, with the mixer's number of `rays` or with SC_CRACK_RAYS.
 * `variance` is set to that of the result's sc_gathered_level(),
 * and `indirect` to the means over the rays for a part of it. */
ScGathered sc_gather(ScTracer *tracer, const ScGatherer *gatherer, const ScSamplePoints *points,
                     int rays, float *variance, ScIndirect *indirect);
/* The brightness as one number. It ignores the settings' colours, so that changing those does not
 * change the smoothing. */
float sc_gathered_level(const ScGathered *gathered, const ScMixer *mixer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScGatherer, sc_gatherer_free)
