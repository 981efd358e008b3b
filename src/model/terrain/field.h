/* Reads and changes a terrain's vertices and squares.
 *
 * `x` counts east and `z` south, from 0. A square has the numbers of its north-west vertex. What
 * sets takes an unfinished terrain, such as SC_EDIT() gives, and costs only what it changes. */
#pragma once

#include "model/records/terrain.h"

/* Vertices or squares, from `first` up to and including `last`; empty if that is the smaller. */
typedef struct {
    int first_x, first_z, last_x, last_z;
} ScTerrainRange;

/* A material that lies over the squares' own at a vertex. */
typedef struct {
    uint8_t slot, amount;
} ScTerrainBlend;

static inline size_t sc_terrain_vertex_index(const ScTerrain *terrain, int x, int z)
{
    return (size_t)z * terrain->columns + x;
}

/* In its own space. Beyond the edge it is that of the edge. */
static inline float sc_terrain_height(const ScTerrain *terrain, int x, int z)
{
    return sc_pages_float(terrain->heights,
                          sc_terrain_vertex_index(terrain, CLAMP(x, 0, terrain->columns - 1),
                                                  CLAMP(z, 0, terrain->rows - 1)));
}

static inline vec3s sc_terrain_own_vertex(const ScTerrain *terrain, int x, int z)
{
    return sc_vec3((float)x * terrain->spacing, sc_terrain_height(terrain, x, z),
                   (float)z * terrain->spacing);
}

/* In the level. */
vec3s sc_terrain_vertex(const ScTerrain *terrain, int x, int z);
/* The smooth normal, in its own space. */
vec3s sc_terrain_own_normal(const ScTerrain *terrain, int x, int z);
void sc_terrain_set_height(ScTerrain *terrain, int x, int z, float height);

uint8_t sc_terrain_square_slot(const ScTerrain *terrain, int x, int z);
void sc_terrain_set_square_slot(ScTerrain *terrain, int x, int z, uint8_t slot);
ScSquareFlags sc_terrain_square_flags(const ScTerrain *terrain, int x, int z);
void sc_terrain_set_square_flags(ScTerrain *terrain, int x, int z, ScSquareFlags flags);
void sc_terrain_set_hole(ScTerrain *terrain, int x, int z, bool hole);
ScTerrainBlend sc_terrain_blend(const ScTerrain *terrain, int x, int z);
void sc_terrain_set_blend(ScTerrain *terrain, int x, int z, ScTerrainBlend blend);

/* Plain white in a terrain that has no materials. */
const ScTerrainMaterial *sc_terrain_slot(const ScTerrain *terrain, uint8_t slot);
/* The slot that has a material, which is added if there is none; -1 if there is no room for it.
 * The first to be added covers the whole terrain. */
int sc_terrain_use_material(ScTerrain *terrain, ScId material);
/* An unfinished entry of `materials` that the terrain alone has. */
ScTerrainMaterial *sc_terrain_change_slot(ScTerrain *terrain, uint8_t slot);

/* Whether the square's diagonal runs from the north-west, and not from the north-east. */
bool sc_terrain_splits_from_north_west(const ScTerrain *terrain, int x, int z);

typedef struct {
    int x, z;
} ScTerrainVertex;

/* The corners of a square's two triangles, anticlockwise from above. */
void sc_terrain_triangles(const ScTerrain *terrain, int x, int z, ScTerrainVertex corners[2][3]);

/* A place in the level, in the terrain's own space. */
vec3s sc_terrain_own_point(const ScTerrain *terrain, vec3s point);
/* The vertices in a box of its own space, whatever their height. */
ScTerrainRange sc_terrain_vertices_in(const ScTerrain *terrain, ScBounds own);
/* The squares that reach into such a box, and `margin` more on each side. */
ScTerrainRange sc_terrain_squares_in(const ScTerrain *terrain, ScBounds own, int margin);

/* The height of its triangles at a place of its own space, holes and cuts aside. Beyond the edge it
 * is that of the edge. */
float sc_terrain_own_height_at(const ScTerrain *terrain, float east, float south);
/* The place on its triangles that is over or under a point of the level, along the terrain's own
 * vertical, and the smooth normal there, for which `normal` may be NULL. False beyond its edge,
 * where they are those of the edge. */
bool sc_terrain_ground(const ScTerrain *terrain, vec3s point, vec3s *ground, vec3s *normal);
