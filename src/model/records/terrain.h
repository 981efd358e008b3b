/* A height field. It has `columns` by `rows` vertices, east and south of its position, and a
 * *square* between each four. model/terrain/field.h reads and changes those.
 *
 * Nothing draws a terrain itself. A level that has one also has its *chunks*, which are tiles like
 * any other, and which model/terrain/update.h keeps in step with it. */
#pragma once

#include "model/base/pages.h"
#include "model/records/tile.h"

/* One of the materials that a terrain is painted with. */
typedef struct {
    ScRecord record;
    ScId material;
    float texture_size;
} ScTerrainMaterial;

#define SC_MAX_TERRAIN_MATERIALS 256

typedef enum {
    SC_SQUARE_HOLE = 1 << 0,
    /* With neither of these, the heights round the square choose its diagonal. */
    SC_SQUARE_FROM_NORTH_WEST = 1 << 1,
    SC_SQUARE_FROM_NORTH_EAST = 1 << 2,
    SC_SQUARE_DIAGONALS = SC_SQUARE_FROM_NORTH_WEST | SC_SQUARE_FROM_NORTH_EAST,
} ScSquareFlags;

typedef struct {
    ScTile tile; /* its place and switches, which its chunks take; it has no mesh or colours */
    int32_t columns, rows;
    float spacing;
    bool smooth;
    int32_t chunk_size;   /* squares */
    GPtrArray *materials; /* ScTerrainMaterial; a *slot* is an index of it */
    /* Each row by row from the north, or NULL for zeros. */
    ScPages *heights;                         /* a float for each vertex */
    ScPages *square_materials, *square_flags; /* a slot, and ScSquareFlags, for each square */
    ScPages *blend_materials, *blend_amounts; /* a slot, and its alpha, for each vertex */
    GPtrArray *chunk_colors; /* ScInstanceColors; only on the way to or from the file */
    ScBounds own_bounds;     /* derived: before its transform */
} ScTerrain;

/* Up to `chunk_size` by `chunk_size` squares of a terrain, in the terrain's own space. Only its
 * light and paint can be edited, and are saved. It is no node: what selects or moves one does that
 * to its terrain. A chunk of which nothing shows is not in the level. */
typedef struct {
    ScTile tile;
    ScId terrain;
    int32_t column, row; /* among the chunks */
    ScMesh *mesh;
    guint ground_vertices; /* they come before those of the faces of cuts */
} ScTerrainChunk;

SC_DECLARE_RECORD(ScTerrainMaterial, sc_terrain_material, SC_KIND_TERRAIN_MATERIAL)
SC_DECLARE_RECORD(ScTerrain, sc_terrain, SC_KIND_TERRAIN)
SC_DECLARE_RECORD(ScTerrainChunk, sc_terrain_chunk, SC_KIND_TERRAIN_CHUNK)

/* How many chunks lie along a side of this many vertices. */
static inline int sc_terrain_chunks_along(const ScTerrain *terrain, int vertices)
{
    return (vertices - 2) / terrain->chunk_size + 1;
}

static inline int sc_terrain_chunk_count(const ScTerrain *terrain)
{
    return sc_terrain_chunks_along(terrain, terrain->columns) *
           sc_terrain_chunks_along(terrain, terrain->rows);
}
