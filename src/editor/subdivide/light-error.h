/* Measures how far the true light on a triangle is from what its three corners interpolate. */
#pragma once

#include "editor/threads/progress.h"
#include "model/geometry/facet.h"
#include "model/level/level.h"

/* In level space. */
typedef struct {
    ScFacet facet;
    vec3s normals[3];
    vec3s turns; /* at each corner, the sum of the angles of all triangles that have the vertex */
    bool mirrored;
} ScMeasuredFace;

/* For each ScMeasuredFace, its area times its mean squared error, in colour bytes. That is 0 if the
 * error is small, or if no edge is longer than `finest`. The caller frees the result. */
float *sc_light_error_of_faces(const ScLevel *level, const GArray *faces, float finest,
                               ScProgress *progress, GError **error);
