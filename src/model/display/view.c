#include "model/display/view.h"

#include <cglm/struct/cam.h>

#define SQUARE_SLACK 1e-4F
/* In cells: a ceiling that lies just at the cut goes too. */
#define CUT_SLACK (1.0F / 256)

mat4s sc_view_matrix(const ScView *view)
{
    const float top = view->half_height * (view->orthographic ? 1 : view->near);
    const float right = top * view->width / view->height;
    const mat4s projection = view->orthographic
                                 ? glms_ortho(-right, right, -top, top, view->near, view->far)
                                 : glms_frustum(-right, right, -top, top, view->near, view->far);
    const vec3s axes[] = {view->right, view->up, glms_vec3_negate(view->forward)};
    mat4s look = glms_mat4_identity();
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            look.raw[column][row] = axes[row].raw[column];
        look.raw[3][row] = -glms_vec3_dot(axes[row], view->eye);
    }
    return glms_mat4_mul(projection, look);
}

ScRay sc_view_ray(const ScView *view, vec2s pixel)
{
    const float unit = 2 * view->half_height / view->height;
    const vec3s aside =
        sc_vec3_step(glms_vec3_scale(view->right, (pixel.x - view->width / 2.0F) * unit), view->up,
                     (view->height / 2.0F - pixel.y) * unit);
    if (view->orthographic)
        return (ScRay){glms_vec3_add(view->eye, aside), view->forward};
    return (ScRay){view->eye, glms_vec3_normalize(glms_vec3_add(view->forward, aside))};
}

static float depth_of(const ScView *view, vec3s point)
{
    return glms_vec3_dot(glms_vec3_sub(point, view->eye), view->forward);
}

float sc_view_cells_per_pixel(const ScView *view, vec3s point)
{
    const float depth = view->orthographic ? 1 : glm_max(depth_of(view, point), view->near);
    return 2 * view->half_height * depth / view->height;
}

bool sc_view_project(const ScView *view, vec3s point, vec2s *pixel)
{
    const vec3s offset = glms_vec3_sub(point, view->eye);
    const float unit = sc_view_cells_per_pixel(view, point);
    pixel->x = view->width / 2.0F + glms_vec3_dot(offset, view->right) / unit;
    pixel->y = view->height / 2.0F - glms_vec3_dot(offset, view->up) / unit;
    return depth_of(view, point) >= view->near;
}

int sc_view_plane_axis(const ScView *view)
{
    if (!view->orthographic || fabsf(view->forward.y) > SQUARE_SLACK)
        return 1;
    return fabsf(view->forward.x) > fabsf(view->forward.z) ? 0 : 2;
}

bool sc_view_is_sideways(const ScView *view)
{
    return sc_view_plane_axis(view) != 1;
}

float sc_view_ceiling(const ScView *view)
{
    return view->cut ? view->cut_height - CUT_SLACK : INFINITY;
}
