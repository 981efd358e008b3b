/* Follows rays from surface to surface, and works out the light where they land. Reading that light
 * from the vertices there would be quicker, but would carry it under walls. */
#pragma once

#include "editor/bake/final/tracer.h"
#include "editor/bake/lamps.h"

/* So many of a patch's rays take each step together, which lets them be traced in packets. */
#define SC_WAVE 128

typedef struct {
    int count;
    uint32_t seed;
    ScRay rays[SC_WAVE];
    ScRayHit hits[SC_WAVE];
    float levels[SC_WAVE]; /* the mean over red, green and blue of what each ray brings */
} ScWave;

typedef struct ScPathfinder ScPathfinder;

/* Borrows `lamps`. */
ScPathfinder *sc_pathfinder_new(const ScLamps *lamps);
void sc_pathfinder_free(ScPathfinder *pathfinder);

/* Adds the glow and the bounced light that come from the wave's hits to its levels and to `sum`. */
void sc_paths_follow(ScTracer *tracer, const ScPathfinder *pathfinder, ScWave *wave,
                     ScGathered *sum);
