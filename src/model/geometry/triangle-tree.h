/* Finds the nearest triangle of a mesh among those that face a given way. */
#pragma once

#include "model/geometry/facet.h"

typedef struct ScTriangleTree ScTriangleTree;

/* Leaves out triangles without an area. */
ScTriangleTree *sc_triangle_tree_new(const ScMeshData *mesh);
void sc_triangle_tree_free(ScTriangleTree *tree);

typedef struct {
    guint triangle;
    float cost; /* INFINITY if there is none */
} ScNearestTriangle;

/* Among those whose normal has a cosine of at least `min_facing` with the unit `normal`. The cost
 * is the distance times 2 less that cosine, so of two that are about as near the better aligned
 * wins. */
ScNearestTriangle sc_triangle_tree_nearest(const ScTriangleTree *tree, vec3s point, vec3s normal,
                                           float min_facing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScTriangleTree, sc_triangle_tree_free)
