/* Makes the light on an object agree with the baked light around it. */
#pragma once

#include "model/game/object-light.h"
#include "model/game/probes.h"

/* Dims the rig's lights that are off in either scenario. If `probes` (which may be NULL) light
 * `place`, they take the place of the ambient light, and of each light that the bake stands for. */
void sc_light_rig_follow_bake(ScLightRig *rig, const ScLevel *level, ScScenarioBlend blend,
                              const ScProbes *probes, vec3s place);
/* Brings the index up to date with the lights that are on in any part of the blend. */
void sc_light_index_update_for(ScLightIndex *index, const ScLevel *level, ScScenarioBlend blend);
