/* Triangles that ps1-cuts.h has cut, in the small meshes of the PlayStation's level file. */
#pragma once

#include "model/level/level.h"

/* In that file. */
#define SC_PS1_MESH_BYTES 32
#define SC_PS1_POSITION_BYTES 8
#define SC_PS1_COLOR_BYTES 4
#define SC_PS1_TRIANGLE_BYTES 12

typedef struct {
    int32_t position[3]; /* in the level, in units */
    uint32_t source;     /* a vertex of the cut mesh that has its colours */
    ScId material;       /* of a triangle that has it; the others tint it alike */
} ScPs1Vertex;

typedef struct {
    uint8_t corners[3];  /* anticlockwise */
    uint32_t sources[3]; /* the vertices of the cut mesh */
    ScId material;
} ScPs1Triangle;

/* Triangles that lie close together, with few enough vertices for a byte to number them. */
typedef struct {
    GArray *vertices;  /* ScPs1Vertex */
    GArray *triangles; /* ScPs1Triangle, by material */
} ScPs1Mesh;

/* The ScPs1Mesh for a cut mesh. `colors` has one for each vertex in each of `frames`. */
GPtrArray *sc_ps1_meshes_new(const ScLevel *level, const ScMesh *mesh, const mat4s *matrix,
                             const ScRgba *colors, guint frames);
/* What a tile, brush or object of a cut level takes in the file, and so in main memory. */
size_t sc_ps1_mesh_bytes(const ScLevel *level, const ScPlaced *placed);
