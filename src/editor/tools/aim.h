/* From the pointer to places on planes and lines. */
#pragma once

#include "editor/tools/context.h"

/* The unit vector along X, Y or Z. */
vec3s sc_axis(int axis);

/* Of two that are as long, the first. */
int sc_longest_axis(vec3s vector);
/* The round fraction that rounding has blurred, or else the value itself. */
float sc_without_noise(float value);
/* The place between two others that a ray passes nearest to. */
vec3s sc_line_near_ray(vec3s from, vec3s to, ScRay ray);

/* The unit direction in which the view sees `point`. */
vec3s sc_sight_line(const ScView *view, vec3s point);

/* How near the pointer is to a line on the screen. */
typedef struct {
    float pixels; /* of the user interface; INFINITY if an end is behind the eye */
    float share;  /* how far along the line the nearest place is, from 0 to 1 */
} ScLineGap;

ScLineGap sc_aim_at_line(const ScPointer *pointer, vec3s from, vec3s to);
/* Whether an orthographic view sees a convex face as a line, and the pointer is on that. A ray
 * never meets such a face, so this is how the sides of a brush are gripped there. */
bool sc_aim_at_edge_on_face(const ScPointer *pointer, const vec3s *corners, guint count,
                            vec3s normal);
/* False when the pointer is off the plane, or so near its horizon that a pixel is a long way. An
 * orthographic view that sees the plane as a line aims along that line, as deep as `point`. */
bool sc_aim_at_plane(const ScPointer *pointer, vec3s point, vec3s normal, vec3s *meeting);
/* Where a tool builds in empty space: at the working height. In the front and side views, at the
 * grid line nearest to the pointer's height, and as deep as the selection or else the pivot. */
bool sc_aim_at_working_plane(ScToolContext *context, vec3s *meeting);
/* The visible surface under the pointer, or else the working plane, with a normal that points up.
 */
ScHit sc_aim_at_ground(ScToolContext *context);
/* For the front and side views: the box over the grid squares from one pointer to the other. It is
 * as deep as the selection; without one, `depth` deep from the surface under `from` or the pivot.
 */
ScBounds sc_aim_at_side_box(ScToolContext *context, const ScPointer *from, const ScPointer *to,
                            float depth);
/* How far the pointer has moved on a plane since the press. */
bool sc_drag_on_plane(const ScToolContext *context, vec3s point, vec3s normal, vec3s *offset);
/* The same along a line with the unit `direction`. If that points at the eye, up is outwards. */
bool sc_drag_along(const ScToolContext *context, vec3s point, vec3s direction, float *distance);
/* If a distance was typed, makes the offset that long, along the axis that it runs most along. */
bool sc_tool_typed_offset(const ScToolContext *context, vec3s *offset);

/* A length or an angle for a hint: rounded so that "%g" prints it briefly, and never as -0. */
double sc_round_for_hint(float value);
