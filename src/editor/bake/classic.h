/* Classic quality: occlusion, the sun and each lamp are traced from the vertex itself, with no
 * bounces. */
#pragma once

#include "editor/bake/lamps.h"
#include "editor/bake/samples.h"

/* Borrows all that it points to. */
typedef struct {
    const ScMixer *mixer;
    const ScRayScene *scene;
    const ScLamps *lamps;
    const vec3s *hemisphere;
    int rays; /* the length of `hemisphere` */
} ScClassic;

/* Each adds the rays that it traces to `rays`, and is safe from any thread. */

/* Sets how many rays are blocked, in the terms of `count` samples. */
void sc_classic_occlude(const ScClassic *classic, const ScSample *samples, size_t count,
                        ScTerms *terms, size_t *rays);
float sc_classic_sun_seen(const ScClassic *classic, const ScSample *sample, size_t *rays);
ScLamplight sc_classic_lamps(const ScClassic *classic, const ScSample *sample, size_t *rays);
