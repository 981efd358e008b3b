/* Vertices that must get the same light, joined into patches: those in one place with like
 * normals, unless a wall stands between them. A patch goes by the number of its first vertex. */
#pragma once

#include "editor/bake/final/tracer.h"

/* Three times a face's number, plus 0, 1 or 2. */
typedef uint32_t ScCorner;

typedef struct {
    const ScCorner *corners;
    uint32_t count;
} ScFan;

typedef struct {
    uint32_t *patch_of; /* for each vertex */
    bool *buried;       /* for each vertex */
    uint32_t *fan_starts;
    ScCorner *corners;
} ScPatches;

ScPatches *sc_patches_new(ScLighting *lighting);
void sc_patches_free(ScPatches *patches);

/* The corners of faces that meet in a patch. */
ScFan sc_patches_fan(const ScPatches *patches, uint32_t patch);

/* The vertex at the corner, for `step` 0, or at one of the face's next two. */
static inline uint32_t sc_corner_vertex(const ScScenery *scenery, ScCorner corner, uint32_t step)
{
    return scenery->faces[corner / 3].corners[(corner + step) % 3];
}

/* From the corner to the one `step` further on. */
static inline vec3s sc_corner_edge(const ScTracer *tracer, ScCorner corner, uint32_t step)
{
    return glms_vec3_sub(tracer->samples[sc_corner_vertex(tracer->scenery, corner, step)].position,
                         tracer->samples[sc_corner_vertex(tracer->scenery, corner, 0)].position);
}

/* The face's own normal, on the side that the corner's vertex faces. */
static inline vec3s sc_corner_normal(const ScTracer *tracer, ScCorner corner)
{
    const vec3s own = tracer->scenery->faces[corner / 3].normal;
    const vec3s smooth = tracer->samples[sc_corner_vertex(tracer->scenery, corner, 0)].normal;
    return glms_vec3_dot(own, smooth) < 0 ? glms_vec3_negate(own) : own;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPatches, sc_patches_free)
