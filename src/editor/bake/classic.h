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
/* Of the samples whose entry in `seen` is set, clears those that do not see the sun. */
void sc_classic_see_sun(const ScClassic *classic, const ScSample *samples, size_t count, bool *seen,
                        size_t *rays);
ScLamplight sc_classic_lamps(const ScClassic *classic, const ScSample *sample, size_t *rays);
