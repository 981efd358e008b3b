/* The soft dark spot on the ground under an actor. */
#pragma once

#include "model/records/mesh.h"

#define SC_BLOB_RIM_POINTS 12

/* The ground that it lies on. All zero is none. */
typedef struct {
    bool found;
    vec3s centre;
    vec3s rim[SC_BLOB_RIM_POINTS];
} ScBlobShadow;

/* From the centre to a point of the rim, on level ground. */
vec3s sc_blob_shadow_spoke(int index);
/* Black, with its darkness in the vertices' alpha, for feet at the height `feet`: it fades as they
 * rise. NULL if nothing shows. */
ScMesh *sc_blob_shadow_mesh(const ScBlobShadow *shadow, float feet);
