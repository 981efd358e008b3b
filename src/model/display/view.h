/* One look at a level: what the renderer draws from and what tools pick with.
 * Pixels count from the top left of the framebuffer. */
#pragma once

#include "model/geometry/space.h"

typedef struct {
    vec3s eye;
    vec3s right, up, forward; /* unit length */
    bool orthographic;
    /* Half the visible height: in cells if orthographic, and otherwise at a distance of one. */
    float half_height;
    float near, far;
    int width, height;
    float scale; /* framebuffer pixels in one pixel of the user interface */
    vec3s pivot; /* of the camera */
    bool cut;    /* what is above `cut_height` is neither drawn nor picked */
    float cut_height;
} ScView;

/* From the level to clip space. */
mat4s sc_view_matrix(const ScView *view);
ScRay sc_view_ray(const ScView *view, vec2s pixel);
/* False for a point behind the eye. */
bool sc_view_project(const ScView *view, vec3s point, vec2s *pixel);
/* The length that one framebuffer pixel covers at `point`. */
float sc_view_cells_per_pixel(const ScView *view, vec3s point);
/* The axis square to the plane in which the view is worked: Z in the front view, X in the side
 * view, and otherwise Y. */
int sc_view_plane_axis(const ScView *view);
/* Whether it is the front or the side view, which see the ground edge on. */
bool sc_view_is_sideways(const ScView *view);
/* The height above which the view shows nothing; INFINITY without a cut. */
float sc_view_ceiling(const ScView *view);
