/* Soft shadows: how much of the sun's disc and of each lamp's bulb a patch's spots see. */
#pragma once

#include "editor/bake/final/spots.h"
#include "editor/bake/lamps.h"

typedef struct {
    const ScLamps *lamps;
    vec3s sun[SC_MAX_SPOTS]; /* directions */
    vec3s *bulbs;            /* SC_MAX_SPOTS points for each lamp */
} ScSources;

/* Borrows `lamps`. */
ScSources *sc_sources_new(ScTracer *tracer, const ScLamps *lamps);
void sc_sources_free(ScSources *sources);

float sc_direct_sun_seen(ScTracer *tracer, const ScSources *sources, const ScLightSpots *spots);
ScLamplight sc_direct_lamps(ScTracer *tracer, const ScSources *sources, const ScLightSpots *spots);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSources, sc_sources_free)
