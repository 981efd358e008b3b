/* Path tracing for bounced light. The light at each hit is traced anew: interpolating it from the
 * vertices there would be quicker, but would leak under walls. */
#pragma once

#include "editor/bake/final/emitters.h"
#include "editor/bake/lamps.h"

/* So many of a patch's rays take each bounce together, which lets them be traced in packets. */
#define SC_RAY_BATCH 128

/* The part of what rays bring that their hits get from all around, and not straight from a light.
 * It is the noisiest part, yet differs little between neighbours. */
typedef struct {
    ScGathered light;
    vec3s albedo; /* of the hits */
    float hits;
} ScIndirect;

typedef struct {
    ScIndirect indirect; /* sums */
    int count;
    uint32_t seed;
    ScRay rays[SC_RAY_BATCH];
    ScRayHit hits[SC_RAY_BATCH];
    float levels[SC_RAY_BATCH]; /* the mean over red, green and blue of what each ray brings */
} ScRayBatch;

typedef struct ScPathTracer ScPathTracer;

/* Borrows `lamps` and `emitters`. */
ScPathTracer *sc_path_tracer_new(const ScLamps *lamps, const ScEmitters *emitters);
void sc_path_tracer_free(ScPathTracer *path_tracer);

/* Follows the batch's rays on from their hits. It adds the light that they find to `levels`, and to
 * either `indirect` or `sum`. */
void sc_path_tracer_trace(ScTracer *tracer, const ScPathTracer *path_tracer, ScRayBatch *batch,
                          ScGathered *sum);
