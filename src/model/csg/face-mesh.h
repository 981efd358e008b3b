/* Divides a flat face of any outline into even triangles, with vertices on the level's grid where
 * that leaves no thin ones. In the kernel's units. */
#pragma once

#include "model/geometry/hull.h"
#include "model/geometry/weld.h"

typedef struct {
    ScPlane plane;
    ScPoint origin; /* near the face, since the welder works in floats */
    ScWelder *welder;
    GArray *points; /* ScPoint */
    GArray *edges;  /* two uint32_t for each piece of the outline */
} ScFaceMesh;

ScFaceMesh *sc_face_mesh_new(ScPlane plane, ScPoint origin);
void sc_face_mesh_free(ScFaceMesh *mesh);

/* Adds a stretch of the outline, which has the face on its left, with a vertex about every `step`.
 * Where those lie does not depend on the face or on the direction. */
void sc_face_mesh_add_edge(ScFaceMesh *mesh, ScPoint from, ScPoint to, double step);
/* Adds points inside. Returns three indices (uint32_t) for each triangle, anticlockwise. None
 * crosses the outline, but some are outside it. */
GArray *sc_face_mesh_triangulate(ScFaceMesh *mesh, double step);
/* Whether a triangle's corners are in a line, as three of a slanted edge may be. */
bool sc_face_mesh_is_flat(const ScFaceMesh *mesh, const uint32_t corners[3]);
/* Adds triangles wherever those that were kept do not end just at the outline. Merging its corners
 * can fold it a little. */
void sc_face_mesh_close(const ScFaceMesh *mesh, GArray *triangles);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScFaceMesh, sc_face_mesh_free)
