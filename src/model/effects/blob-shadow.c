#include "model/effects/blob-shadow.h"

#define DARKNESS 0.55F
/* In cells. */
#define RADIUS 0.6F
#define FADING_HEIGHT 4.0F

vec3s sc_blob_shadow_spoke(int index)
{
    return glms_vec3_scale(sc_direction_from_angles(360.0F * (float)index / SC_BLOB_RIM_POINTS, 0),
                           RADIUS);
}

float sc_blob_shadow_darkness(const ScBlobShadow *shadow, float feet)
{
    const float height = feet - shadow->centre.y;
    return shadow->found ? DARKNESS * glm_clamp_zo(1 - height / FADING_HEIGHT) : 0;
}
