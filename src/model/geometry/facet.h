/* One triangle of a mesh, where it lies in the level. */
#pragma once

#include "model/records/mesh.h"

typedef struct {
    vec3s corners[3];
} ScFacet;

ScFacet sc_mesh_facet(const ScMeshData *mesh, guint index, const mat4s *matrix);
/* In the mesh's own space. */
ScFacet sc_mesh_own_facet(const ScMeshData *mesh, guint index);

/* Along the normal, and as long as twice the area. */
vec3s sc_facet_cross(const ScFacet *facet);
/* The unit normal of the side from which the corners run anticlockwise; zero without an area. */
vec3s sc_facet_normal(const ScFacet *facet);
ScBounds sc_facet_bounds(const ScFacet *facet);
float sc_facet_longest_edge(const ScFacet *facet);
/* In radians. */
float sc_facet_angle(const ScFacet *facet, int corner);
/* Across its longest edge. */
float sc_facet_width(const ScFacet *facet);
/* The point of the triangle that is nearest to `point`. */
vec3s sc_facet_nearest(const ScFacet *facet, vec3s point);
/* Six times the volume between a triangle and a point; positive if the point is behind it. */
float sc_facet_volume(const ScFacet *facet, vec3s point);
/* How far along the ray it meets either side of the triangle; INFINITY if it does not. */
float sc_facet_distance_along(const ScFacet *facet, ScRay ray);
