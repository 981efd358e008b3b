/* A glTF loader interpolates and multiplies in linear space, and the editor in display space, so no
 * vertex colour is right all over its triangles. This finds those with the least mean error. */
#pragma once

#include "editor/exchange/export/vertex-colors.h"

typedef struct {
    uint32_t corners[3];
    vec2s uvs[3];
    float area;
} ScFitTriangle;

/* All that one material covers. */
typedef struct {
    const ScMaterial *material;
    const ScTexture *texture; /* may be NULL */
    ScGain gain;
    GArray *finals;    /* ScRgba, of each vertex */
    GArray *triangles; /* ScFitTriangle */
} ScFitSurface;

/* A linear colour from 0 to 1 for each vertex. The more triangles the whole level has, the fewer
 * samples each gets, and the fewer rounds. */
vec3s *sc_color_fit(const ScFitSurface *surface, size_t level_triangles);
