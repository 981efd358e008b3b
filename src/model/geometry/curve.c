#include "model/geometry/curve.h"

/* Keeps points that coincide from dividing by zero. */
#define MIN_KNOT_GAP 1e-3F

/* An open curve goes on straight beyond its ends. */
static vec3s point_at(const vec3s *points, int count, bool closed, int index)
{
    if (closed || (index >= 0 && index < count))
        return points[(index + count) % count];
    const int end = index < 0 ? 0 : count - 1;
    return glms_vec3_sub(glms_vec3_scale(points[end], 2), points[2 * end - index]);
}

/* Between the middle two, by Barry and Goldman's repeated interpolation. */
static vec3s spline(const vec3s around[4], float share)
{
    float knots[4] = {0};
    vec3s mixed[4] = {around[0]};
    for (int i = 1; i < 4; i++) {
        knots[i] =
            knots[i - 1] + fmaxf(sqrtf(glms_vec3_distance(around[i - 1], around[i])), MIN_KNOT_GAP);
        mixed[i] = around[i];
    }
    const float at = glm_lerp(knots[1], knots[2], share);
    for (int round = 1; round <= 2; round++) {
        for (int i = 0; i + round < 4; i++)
            mixed[i] = glms_vec3_lerp(mixed[i], mixed[i + 1],
                                      (at - knots[i]) / (knots[i + round] - knots[i]));
    }
    return glms_vec3_lerp(mixed[0], mixed[1], share);
}

static void append(GArray *curve, vec3s position, guint segment)
{
    const ScCurveSample last = g_array_index(curve, ScCurveSample, curve->len - 1);
    const ScCurveSample sample = {
        position, last.distance + glms_vec3_distance(last.position, position), segment};
    g_array_append_val(curve, sample);
}

GArray *sc_curve_new(const vec3s *points, guint count, bool smooth, bool closed)
{
    GArray *curve = g_array_new(FALSE, FALSE, sizeof(ScCurveSample));
    g_array_append_vals(curve, &(ScCurveSample){points[0]}, 1);
    closed = closed && count > 2;
    for (int segment = 0; segment < (int)count - !closed; segment++) {
        vec3s around[4];
        for (int i = 0; i < 4; i++)
            around[i] = point_at(points, (int)count, closed, segment + i - 1);
        for (int step = 1; smooth && count > 2 && step < SC_CURVE_STEPS; step++)
            append(curve, spline(around, (float)step / SC_CURVE_STEPS), segment);
        append(curve, around[2], segment + 1);
    }
    return curve;
}

float sc_curve_length(const GArray *curve)
{
    return g_array_index(curve, ScCurveSample, curve->len - 1).distance;
}

vec3s sc_curve_at(const GArray *curve, float distance)
{
    const ScCurveSample *low = &g_array_index(curve, ScCurveSample, 0);
    const ScCurveSample *high = low + curve->len - 1;
    if (distance <= 0 || distance >= high->distance)
        return distance <= 0 ? low->position : high->position;
    while (high - low > 1) {
        const ScCurveSample *middle = low + (high - low) / 2;
        if (middle->distance <= distance)
            low = middle;
        else
            high = middle;
    }
    return glms_vec3_lerp(low->position, high->position,
                          (distance - low->distance) / (high->distance - low->distance));
}
