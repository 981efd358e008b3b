/* The soft dark spot on the ground under an actor. */
#pragma once

#include "model/geometry/space.h"

#define SC_BLOB_RIM_POINTS 12

/* The ground that it lies on. All zero is none. */
typedef struct {
    bool found;
    vec3s centre;
    vec3s rim[SC_BLOB_RIM_POINTS];
} ScBlobShadow;

/* From the centre to a point of the rim, on level ground. */
vec3s sc_blob_shadow_spoke(int index);
/* The share of light that it takes at its centre, for feet at this height: less as they rise. */
float sc_blob_shadow_darkness(const ScBlobShadow *shadow, float feet);
