#include "model/display/frustum.h"

/* For wireframe lines, which are wider than their triangles' edges. */
#define MARGIN_PIXELS 2.0F
/* What the GPU's rounding may move a point by, as a share of its coordinates. */
#define ROUNDING 1e-5F

ScFrustum sc_frustum_new(const ScView *view, const ScFog *fog)
{
    const float slack = ROUNDING * (glms_vec3_norm_one(view->eye) + view->far);
    ScFrustum frustum = {view->eye, .fog_centre = fog->centre,
                         .fog_reach = sc_fog_draw_distance(fog) + slack};
    const vec3s axes[] = {view->right, view->up};
    const float pixels[] = {view->width, view->height};
    for (int side = 0; side < SC_FRUSTUM_SIDES; side++) {
        const float half =
            view->half_height * (pixels[side / 2] + 2 * MARGIN_PIXELS) / view->height;
        const vec3s inward = glms_vec3_scale(axes[side / 2], side % 2 == 0 ? 1 : -1);
        frustum.sides[side] = view->orthographic
                                  ? glms_vec4(inward, half + slack)
                                  : glms_vec4(sc_vec3_step(inward, view->forward, half), slack);
    }
    return frustum;
}

bool sc_frustum_meets(const ScFrustum *frustum, const ScBounds *bounds)
{
    for (int side = 0; side < SC_FRUSTUM_SIDES; side++) {
        const float *plane = frustum->sides[side].raw;
        float furthest = plane[3];
        for (int axis = 0; axis < 3; axis++) {
            const float end = plane[axis] > 0 ? bounds->max.raw[axis] : bounds->min.raw[axis];
            furthest += plane[axis] * (end - frustum->eye.raw[axis]);
        }
        if (furthest < 0)
            return false;
    }
    const vec3s nearest =
        glms_vec3_minv(glms_vec3_maxv(frustum->fog_centre, bounds->min), bounds->max);
    return glms_vec3_distance2(nearest, frustum->fog_centre) <=
           frustum->fog_reach * frustum->fog_reach;
}
