/* A patch is a set of vertices that must get the same light: they have the same position and
 * similar normals, and no wall stands between them. It is identified by its lowest vertex
 * number. */
#pragma once

#include "editor/bake/final/tracer.h"

/* A corner of a triangle: three times the face's index, plus 0, 1 or 2. */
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

/* The triangle corners at the patch's vertices. */
ScFan sc_patches_fan(const ScPatches *patches, uint32_t patch);

/* The vertex at the corner, for `step` 0, or at one of the face's next two. */
static inline uint32_t sc_corner_vertex(const ScWorldMesh *world, ScCorner corner, uint32_t step)
{
    return world->faces[corner / 3].corners[(corner + step) % 3];
}

/* From the corner to the one `step` further on. */
static inline vec3s sc_corner_edge(const ScTracer *tracer, ScCorner corner, uint32_t step)
{
    return glms_vec3_sub(tracer->samples[sc_corner_vertex(tracer->world, corner, step)].position,
                         tracer->samples[sc_corner_vertex(tracer->world, corner, 0)].position);
}

/* The face's own normal, on the side that the corner's vertex faces. */
static inline vec3s sc_corner_normal(const ScTracer *tracer, ScCorner corner)
{
    const vec3s own = tracer->world->faces[corner / 3].normal;
    const vec3s smooth = tracer->samples[sc_corner_vertex(tracer->world, corner, 0)].normal;
    return glms_vec3_dot(own, smooth) < 0 ? glms_vec3_negate(own) : own;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPatches, sc_patches_free)
