/* Measures how much of the light on a triangle its three corners cannot show. */
#pragma once

#include "editor/progress.h"
#include "model/facet.h"
#include "model/level.h"

/* In level space. */
typedef struct {
    ScFacet facet;
    vec3s normals[3];
    vec3s turns; /* at each corner, the sum of the angles of all triangles that have the vertex */
    bool mirrored;
} ScSurveyedFace;

/* For each face (ScSurveyedFace), its area times the mean square of what it misses, in bytes. That
 * is 0 if it misses little, or if no edge is longer than `finest`. The caller frees the result. */
float *sc_survey_faces(const ScLevel *level, const GArray *faces, float finest,
                       ScProgress *progress, GError **error);
