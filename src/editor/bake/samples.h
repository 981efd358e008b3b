/* The vertices that a bake lights, in level space. */
#pragma once

#include "model/records/tile.h"

typedef struct {
    vec3s position;
    vec3s normal;
    vec3s origin; /* where its rays start: just off the surface, and just inside its triangles */
} ScSample;

/* `inward` leads into the triangles that the point belongs to, and may be zero. */
ScSample sc_sample_at(vec3s position, vec3s normal, vec3s inward);
/* Writes a sample for each vertex of the tile's mesh. */
void sc_samples_of_tile(const ScTile *tile, const ScMesh *mesh, ScSample *samples);

/* How far off a surface at `position` a ray must start. */
float sc_ray_bias_at(vec3s position);

/* Even points on a disc, lifted onto the hemisphere around +Z, which makes them cosine-weighted. */
vec3s sc_fibonacci_direction(int index, int count);
/* Even points on a sphere, from top to bottom. */
vec3s sc_fibonacci_sphere(int index, int count);
/* All `count` of them, in a new array. */
vec3s *sc_fibonacci_hemisphere(int count);
