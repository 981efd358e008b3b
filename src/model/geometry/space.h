/* Boxes, rays and transforms. Lengths are in cells; +X is east, +Y up, +Z south. */
#pragma once

#include "model/base/size-limits.h"

#include <cglm/struct/mat3.h>
#include <cglm/struct/mat4.h>
#include <cglm/struct/vec2.h>
#include <cglm/struct/vec3.h>
#include <cglm/struct/vec4.h>
#include <stdbool.h>

typedef struct {
    vec3s min, max;
} ScBounds;

typedef struct {
    vec3s origin;
    vec3s direction; /* unit length */
} ScRay;

/* Scales, then turns about Z, X and Y in that order, then moves. */
typedef struct {
    vec3s position;
    vec3s rotation; /* degrees, anticlockwise as seen from the axis's positive end */
    vec3s scale;
} ScTransform;

static inline vec3s sc_vec3(float x, float y, float z)
{
    return (vec3s){{x, y, z}};
}

/* from + direction * distance */
static inline vec3s sc_vec3_step(vec3s from, vec3s direction, float distance)
{
    return glms_vec3_add(from, glms_vec3_scale(direction, distance));
}

/* Exact at quarter turns, so that turned tiles still meet without cracks. */
void sc_sin_cos(double degrees, double *sine, double *cosine);

/* Azimuth is in degrees clockwise from north, elevation in degrees above the horizon. */
vec3s sc_direction_from_angles(float azimuth, float elevation);
void sc_direction_to_angles(vec3s direction, float *azimuth, float *elevation);

/* Two unit vectors that make a right-handed frame with the unit `normal`. */
void sc_tangent_frame(vec3s normal, vec3s *tangent, vec3s *bitangent);

/* These four are inline, since loops over every triangle call them. */
static inline ScBounds sc_bounds_union(ScBounds a, ScBounds b)
{
    return (ScBounds){glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max)};
}

static inline ScBounds sc_bounds_add(ScBounds bounds, vec3s point)
{
    return sc_bounds_union(bounds, (ScBounds){point, point});
}

static inline ScBounds sc_bounds_grow(ScBounds bounds, float margin)
{
    return (ScBounds){glms_vec3_subs(bounds.min, margin), glms_vec3_adds(bounds.max, margin)};
}

static inline vec3s sc_bounds_center(ScBounds bounds)
{
    return glms_vec3_center(bounds.min, bounds.max);
}

ScBounds sc_bounds_empty(void);
bool sc_bounds_is_empty(ScBounds bounds);
bool sc_bounds_overlap(ScBounds a, ScBounds b);
vec3s sc_bounds_size(ScBounds bounds);
/* Bits 0, 1 and 2 of `index` choose the maximum on X, Y and Z. */
vec3s sc_bounds_corner(ScBounds bounds, int index);
ScBounds sc_bounds_transform(ScBounds bounds, const mat4s *matrix);

/* The distance at which `ray` enters the box (0 from inside), or INFINITY for a miss. */
float sc_ray_enter_bounds(ScRay ray, ScBounds bounds);
/* False when the ray runs along the plane or away from it. */
bool sc_ray_meet_plane(ScRay ray, vec3s point, vec3s normal, vec3s *meeting);

ScTransform sc_transform_identity(void);
bool sc_transform_equal(const ScTransform *a, const ScTransform *b);
mat4s sc_transform_matrix(const ScTransform *transform);
/* False when no transform gives `matrix`: it is sheared or flattened. */
bool sc_transform_from_matrix(const mat4s *matrix, ScTransform *transform);

vec3s sc_matrix_point(const mat4s *matrix, vec3s point);
bool sc_matrix_only_shifts(const mat4s *matrix);
/* Carries a direction, in degrees as above, through `matrix`. One that it leaves vertical keeps its
 * azimuth. */
void sc_matrix_turn_angles(const mat4s *matrix, float *azimuth, float *elevation);
bool sc_matrix_is_mirrored(const mat4s *matrix);
/* Carries normals through `matrix`, mirrored and unevenly scaled ones too. */
mat3s sc_matrix_for_normals(const mat4s *matrix);
/* A unit normal; up, if `normal` has no length. */
vec3s sc_matrix_normal(const mat3s *normal_matrix, vec3s normal);
