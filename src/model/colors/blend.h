/* Places between the vertices of a mesh, and a tile's colours there. */
#pragma once

#include "model/records/tile.h"

/* A weighted mean of three vertices. */
typedef struct {
    uint32_t vertices[3];
    vec3s weights;  /* none negative, and 1 together */
    bool unpainted; /* a new surface, which takes only their light */
} ScBlend;

/* A vertex as it is. */
ScBlend sc_blend_of_vertex(uint32_t vertex);
/* The place on a triangle that is nearest to `point`. */
ScBlend sc_blend_on_triangle(const ScMeshData *data, guint triangle, vec3s point);
vec3s sc_blend_vectors(const ScBlend *blend, const vec3s *vectors);

/* The final colour of a tile at a point of the level that lies on it, on a face with this normal.
 */
ScColor sc_tile_color_at(const ScTile *tile, const ScMesh *mesh, vec3s point, vec3s normal);

/* Gives an unfinished tile a vertex in each layer for each blend of its `old_count` vertices, so
 * that it looks as before. */
void sc_tile_blend_layers(ScTile *tile, guint old_count, const ScBlend *blends, guint count);
