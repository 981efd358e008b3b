/* The light that comes to a patch from all around: sky, ground, bounces and glowing surfaces. */
#pragma once

#include "editor/bake/final/paths.h"
#include "editor/bake/final/spots.h"

typedef struct {
    vec3s *directions; /* around +Z, one for each ray that leaves a patch */
    ScPathfinder *pathfinder;
} ScGatherer;

/* Borrows `lamps`. */
ScGatherer *sc_gatherer_new(const ScMixer *mixer, const ScLamps *lamps);
void sc_gatherer_free(ScGatherer *gatherer);

/* Sets `variance` to how uncertain the result's sc_gathered_level() is. */
ScGathered sc_gather(ScTracer *tracer, const ScGatherer *gatherer, const ScLightSpots *spots,
                     float *variance);
/* One number for how bright it is. It ignores the settings' colours, so that they can change
 * without changing the smoothing. */
float sc_gathered_level(const ScGathered *gathered, const ScMixer *mixer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScGatherer, sc_gatherer_free)
