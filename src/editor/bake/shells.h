/* Splits triangles into shells: the connected components, where triangles connect by corners at the
 * same position, even across tiles. */
#pragma once

#include "model/geometry/facet.h"

/* A shell that is no larger than this along any axis is too small to be a room. In cells. */
#define SC_MAX_SMALL_SHELL 1.51F

/* In level space, anticlockwise from the front. */
typedef struct {
    vec3s *vertices;
    size_t vertex_count;
    uint32_t *indices; /* three for each triangle */
    size_t count;
} ScTriangles;

typedef struct {
    uint32_t *of_vertex; /* a vertex of no triangle has the shell of its place, or one of its own */
    ScBounds *bounds;    /* for each shell */
    uint32_t count;
} ScShells;

/* Shells are numbered in the order of their first vertices. */
ScShells *sc_shells_new(const ScTriangles *triangles);
void sc_shells_free(ScShells *shells);

static inline uint32_t sc_shell_of(const ScShells *shells, const ScTriangles *triangles,
                                   size_t triangle)
{
    return shells->of_vertex[triangles->indices[3 * triangle]];
}

static inline ScFacet sc_triangles_facet(const ScTriangles *triangles, size_t triangle)
{
    const uint32_t *corners = &triangles->indices[3 * triangle];
    const vec3s *vertices = triangles->vertices;
    return (ScFacet){{vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]}};
}

/* Shrinks a triangle to a point, which no ray meets. The others keep their numbers. */
static inline void sc_triangles_collapse(const ScTriangles *triangles, size_t triangle)
{
    uint32_t *corners = &triangles->indices[3 * triangle];
    corners[1] = corners[2] = corners[0];
}

static inline bool sc_shell_is_small(ScBounds bounds)
{
    return glms_vec3_max(glms_vec3_sub(bounds.max, bounds.min)) <= SC_MAX_SMALL_SHELL;
}

static inline bool sc_box_holds(ScBounds box, vec3s point)
{
    return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y &&
           point.y <= box.max.y && point.z >= box.min.z && point.z <= box.max.z;
}

/* Collapses the small shells that are closed, or nearly, and face inwards, such as flames and
 * outlines. Appends the ScBounds of each to `found`. */
void sc_collapse_inside_out_shells(const ScTriangles *triangles, GArray *found);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScShells, sc_shells_free)
