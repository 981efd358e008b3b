/* The vertices that a bake lights, in level space. */
#pragma once

#include "model/records/tile.h"

typedef struct {
    vec3s position;
    vec3s normal;
    vec3s origin; /* where its rays start: just off the surface, and just inside its triangles */
} ScSample;

/* Writes a sample for each vertex of the tile's mesh. */
void sc_samples_of_tile(const ScTile *tile, const ScMesh *mesh, ScSample *samples);
