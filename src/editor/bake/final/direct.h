/* Direct light with soft shadows: the visible fraction of the sun's disc and of each lamp's sphere,
 * fitted to a patch's triangles as shadow-fit.h says. */
#pragma once

#include "editor/bake/final/sample-points.h"
#include "editor/bake/lamps.h"

typedef struct {
    const ScLamps *lamps;
    vec3s sun[SC_MAX_SAMPLE_POINTS]; /* directions */
    vec3s *bulbs;                    /* SC_MAX_SAMPLE_POINTS points for each lamp */
} ScAreaLights;

/* Borrows `lamps`. */
ScAreaLights *sc_area_lights_new(ScTracer *tracer, const ScLamps *lamps);
void sc_area_lights_free(ScAreaLights *area_lights);

/* Sets the sun and the lamps in `terms`. */
void sc_direct_light(ScTracer *tracer, const ScAreaLights *area_lights,
                     const ScSamplePoints *points, ScTerms *terms);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScAreaLights, sc_area_lights_free)
