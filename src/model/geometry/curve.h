/* A line through points, smooth or straight, that can be measured along. */
#pragma once

#include "model/geometry/space.h"

#include <glib.h>

/* A smooth curve is this many straight steps from one of its points to the next. */
#define SC_CURVE_STEPS 16

typedef struct {
    vec3s position;
    float distance; /* along the curve */
    guint segment;  /* the last of the points that it has reached */
} ScCurveSample;

/* The samples (ScCurveSample) of a centripetal Catmull-Rom spline, or of straight lines, through at
 * least one point. A closed curve ends on its first point again. */
GArray *sc_curve_new(const vec3s *points, guint count, bool smooth, bool closed);
float sc_curve_length(const GArray *curve);
/* Held to the ends. */
vec3s sc_curve_at(const GArray *curve, float distance);
