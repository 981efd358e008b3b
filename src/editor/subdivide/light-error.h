/* Measures how far the true light on a triangle is from what its three corners interpolate. */
#pragma once

#include "editor/subdivide/light-meter.h"
#include "editor/threads/progress.h"
#include "model/geometry/facet.h"
#include "model/level/level.h"

/* A face whose every sample is within this many bytes is good enough. */
#define SC_LIGHT_TOLERANCE 3.0F

/* In level space. */
typedef struct {
    ScFacet facet;
    vec3s normals[3];
    vec3s turns; /* at each corner, the sum of the angles of all triangles that have the vertex */
    bool mirrored;
} ScMeasuredFace;

/* `weights` are those of its corners. */
vec3s sc_face_point(const ScMeasuredFace *face, vec3s weights);
ScColor sc_face_light_at(const ScLightMeter *meter, const ScMeasuredFace *face, vec3s weights);
/* Whether the mesh-coarse problem would report it. */
bool sc_face_is_coarse(const ScLevel *level, const ScMeasuredFace *face);

/* For each ScMeasuredFace, its area times its mean squared error, in colour bytes. That is 0 if the
 * error is small, or if no edge is longer than `finest`. The caller frees the result. */
float *sc_light_error_of_faces(const ScLevel *level, const ScLightMeter *meter, const GArray *faces,
                               float finest, ScProgress *progress, GError **error);
