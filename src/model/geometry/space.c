#include "model/geometry/space.h"

#include <glib.h>

#define DEGREES_PER_RADIAN (180 / G_PI)
/* Relative error up to which a matrix counts as rebuilt from its parts. */
#define SHEAR_TOLERANCE 2e-5F
/* Decomposed values this near to a whole number are float noise around it. */
#define ANGLE_NOISE 1e-4
#define SCALE_NOISE 1e-6
#define GIMBAL_LOCK 1e-6

void sc_sin_cos(double degrees, double *sine, double *cosine)
{
    static const double quarter_sines[] = {0, 1, 0, -1};
    const double quarters = fmod(degrees, 360) / 90;
    if (quarters == floor(quarters)) {
        const int quarter = ((int)quarters + 4) % 4;
        *sine = quarter_sines[quarter];
        *cosine = quarter_sines[(quarter + 1) % 4];
        return;
    }
    *sine = sin(degrees / DEGREES_PER_RADIAN);
    *cosine = cos(degrees / DEGREES_PER_RADIAN);
}

vec3s sc_direction_from_angles(float azimuth, float elevation)
{
    double sin_a;
    double cos_a;
    double sin_e;
    double cos_e;
    sc_sin_cos(azimuth, &sin_a, &cos_a);
    sc_sin_cos(elevation, &sin_e, &cos_e);
    return sc_vec3(cos_e * sin_a, sin_e, -cos_e * cos_a);
}

void sc_direction_to_angles(vec3s direction, float *azimuth, float *elevation)
{
    const double level = hypotf(direction.x, direction.z);
    const double turn = level > 0 ? atan2f(direction.x, -direction.z) * DEGREES_PER_RADIAN : 0;
    *azimuth = fmod(turn + 360, 360);
    *elevation = atan2(direction.y, level) * DEGREES_PER_RADIAN;
}

void sc_tangent_frame(vec3s normal, vec3s *tangent, vec3s *bitangent)
{
    const vec3s aside = fabsf(normal.y) < 0.9F ? sc_vec3(0, 1, 0) : sc_vec3(0, 0, 1);
    *tangent = glms_vec3_normalize(glms_vec3_cross(aside, normal));
    *bitangent = glms_vec3_cross(normal, *tangent);
}

ScBounds sc_bounds_empty(void)
{
    return (ScBounds){glms_vec3_broadcast(INFINITY), glms_vec3_broadcast(-INFINITY)};
}

bool sc_bounds_is_empty(ScBounds bounds)
{
    return bounds.min.x > bounds.max.x;
}

bool sc_bounds_overlap(ScBounds a, ScBounds b)
{
    for (int axis = 0; axis < 3; axis++) {
        if (a.min.raw[axis] > b.max.raw[axis] || b.min.raw[axis] > a.max.raw[axis])
            return false;
    }
    return true;
}

vec3s sc_bounds_size(ScBounds bounds)
{
    return glms_vec3_sub(bounds.max, bounds.min);
}

vec3s sc_bounds_corner(ScBounds bounds, int index)
{
    return sc_vec3(index & 1 ? bounds.max.x : bounds.min.x, index & 2 ? bounds.max.y : bounds.min.y,
                   index & 4 ? bounds.max.z : bounds.min.z);
}

ScBounds sc_bounds_transform(ScBounds bounds, const mat4s *matrix)
{
    if (sc_bounds_is_empty(bounds))
        return bounds;
    ScBounds moved = {glms_vec3(matrix->col[3]), glms_vec3(matrix->col[3])};
    for (int axis = 0; axis < 3; axis++) {
        const vec3s low = glms_vec3_scale(glms_vec3(matrix->col[axis]), bounds.min.raw[axis]);
        const vec3s high = glms_vec3_scale(glms_vec3(matrix->col[axis]), bounds.max.raw[axis]);
        moved.min = glms_vec3_add(moved.min, glms_vec3_minv(low, high));
        moved.max = glms_vec3_add(moved.max, glms_vec3_maxv(low, high));
    }
    return moved;
}

float sc_ray_enter_bounds(ScRay ray, ScBounds bounds)
{
    float enter = 0;
    float leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const float to_min = bounds.min.raw[axis] - ray.origin.raw[axis];
        const float to_max = bounds.max.raw[axis] - ray.origin.raw[axis];
        const float pace = ray.direction.raw[axis];
        if (pace == 0) {
            if (to_min > 0 || to_max < 0)
                return INFINITY;
            continue;
        }
        enter = glm_max(enter, (pace > 0 ? to_min : to_max) / pace);
        leave = glm_min(leave, (pace > 0 ? to_max : to_min) / pace);
    }
    return enter <= leave ? enter : INFINITY;
}

bool sc_ray_meet_plane(ScRay ray, vec3s point, vec3s normal, vec3s *meeting)
{
    const float distance = glms_vec3_dot(glms_vec3_sub(point, ray.origin), normal) /
                           glms_vec3_dot(ray.direction, normal);
    if (!(distance >= 0 && distance <= SC_MAX_COORDINATE))
        return false;
    *meeting = sc_vec3_step(ray.origin, ray.direction, distance);
    return true;
}

ScTransform sc_transform_identity(void)
{
    return (ScTransform){.scale = glms_vec3_one()};
}

bool sc_transform_equal(const ScTransform *a, const ScTransform *b)
{
    return glms_vec3_eqv(a->position, b->position) && glms_vec3_eqv(a->rotation, b->rotation) &&
           glms_vec3_eqv(a->scale, b->scale);
}

mat4s sc_transform_matrix(const ScTransform *transform)
{
    double s[3];
    double c[3];
    for (int axis = 0; axis < 3; axis++)
        sc_sin_cos(transform->rotation.raw[axis], &s[axis], &c[axis]);
    /* The columns of Ry * Rx * Rz. */
    const double turn[3][3] = {
        {c[1] * c[2] + s[1] * s[0] * s[2], c[0] * s[2], c[1] * s[0] * s[2] - s[1] * c[2]},
        {s[1] * s[0] * c[2] - c[1] * s[2], c[0] * c[2], s[1] * s[2] + c[1] * s[0] * c[2]},
        {s[1] * c[0], -s[0], c[1] * c[0]},
    };
    mat4s matrix = glms_mat4_identity();
    for (int column = 0; column < 3; column++) {
        for (int row = 0; row < 3; row++)
            matrix.raw[column][row] = turn[column][row] * transform->scale.raw[column];
    }
    matrix.col[3] = glms_vec4(transform->position, 1);
    return matrix;
}

static double without_noise(double value, double noise)
{
    /* Adding zero turns -0 into 0. */
    return (fabs(value - round(value)) < noise ? round(value) : value) + 0.0;
}

static float degrees_of(double y, double x)
{
    return without_noise(atan2(y, x) * DEGREES_PER_RADIAN, ANGLE_NOISE);
}

static vec3s rotation_of(const vec3s axes[3])
{
    const double cos_x = hypotf(axes[2].x, axes[2].z);
    const float x = degrees_of(-axes[2].y, cos_x);
    if (cos_x < GIMBAL_LOCK)
        return sc_vec3(x, degrees_of(-axes[0].z, axes[0].x), 0);
    return sc_vec3(x, degrees_of(axes[2].x, axes[2].z), degrees_of(axes[0].y, axes[1].y));
}

bool sc_transform_from_matrix(const mat4s *matrix, ScTransform *transform)
{
    vec3s axes[3];
    for (int axis = 0; axis < 3; axis++) {
        const vec3s column = glms_vec3(matrix->col[axis]);
        const float length = glms_vec3_norm(column);
        if (!isnormal(length))
            return false;
        const float sign = axis == 0 && sc_matrix_is_mirrored(matrix) ? -1 : 1;
        const double tidy = length > 0.5F ? without_noise(length, SCALE_NOISE) : length;
        transform->scale.raw[axis] = sign * tidy;
        axes[axis] = glms_vec3_scale(column, sign / length);
    }
    transform->position = glms_vec3(matrix->col[3]);
    transform->rotation = rotation_of(axes);

    const mat4s rebuilt = sc_transform_matrix(transform);
    for (int axis = 0; axis < 3; axis++) {
        const float miss = glms_vec4_distance(rebuilt.col[axis], matrix->col[axis]);
        if (miss > SHEAR_TOLERANCE * fabsf(transform->scale.raw[axis]))
            return false;
    }
    return true;
}

vec3s sc_matrix_point(const mat4s *matrix, vec3s point)
{
    return glms_mat4_mulv3(*matrix, point, 1);
}

bool sc_matrix_only_shifts(const mat4s *matrix)
{
    const mat4s same = glms_mat4_identity();
    return glms_vec4_eqv(matrix->col[0], same.col[0]) &&
           glms_vec4_eqv(matrix->col[1], same.col[1]) && glms_vec4_eqv(matrix->col[2], same.col[2]);
}

void sc_matrix_turn_angles(const mat4s *matrix, float *azimuth, float *elevation)
{
    if (sc_matrix_only_shifts(matrix))
        return;
    const vec3s way = glms_vec3_normalize(
        glms_mat4_mulv3(*matrix, sc_direction_from_angles(*azimuth, *elevation), 0));
    const float level = hypotf(way.x, way.z);
    *elevation = degrees_of(way.y, level);
    if (level > GIMBAL_LOCK)
        *azimuth = fmodf(degrees_of(way.x, -way.z) + 360, 360);
}

bool sc_matrix_is_mirrored(const mat4s *matrix)
{
    return glms_mat3_det(glms_mat4_pick3(*matrix)) < 0;
}

mat3s sc_matrix_for_normals(const mat4s *matrix)
{
    /* Cofactors: the inverse transpose without the division, so flat matrices are safe. */
    const float sign = sc_matrix_is_mirrored(matrix) ? -1 : 1;
    mat3s cofactors;
    for (int axis = 0; axis < 3; axis++) {
        const vec3s next = glms_vec3(matrix->col[(axis + 1) % 3]);
        const vec3s last = glms_vec3(matrix->col[(axis + 2) % 3]);
        cofactors.col[axis] = glms_vec3_scale(glms_vec3_cross(next, last), sign);
    }
    return cofactors;
}

vec3s sc_matrix_normal(const mat3s *normal_matrix, vec3s normal)
{
    const vec3s turned = glms_mat3_mulv(*normal_matrix, normal);
    const float length = glms_vec3_norm(turned);
    return isnormal(length) ? glms_vec3_divs(turned, length) : sc_vec3(0, 1, 0);
}
