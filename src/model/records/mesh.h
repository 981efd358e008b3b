/* Indexed triangles that tiles and objects place. Front faces wind anticlockwise. */
#pragma once

#include "model/base/color.h"
#include "model/geometry/space.h"
#include "model/level/record.h"

/* A run of triangles with one material. Each part starts where the one before it ends. In a piece,
 * its name is that of the source's object that the triangles came from. */
typedef struct {
    ScRecord record;
    ScId material;
    int32_t triangles;
} ScMeshPart;

/* Typed views of a finished mesh's bulk data. */
typedef struct {
    guint vertex_count, triangle_count;
    const vec3s *positions;
    const vec3s *normals;
    const vec2s *uvs;     /* may be NULL; (0, 0) is a texture's top left */
    const ScRgba *colors; /* may be NULL, for neutral and opaque */
    const uint32_t *indices;
    ScBounds bounds;
} ScMeshData;

typedef enum {
    SC_COLLIDES_AS_MESH,
    SC_COLLIDES_AS_BOX,
    SC_COLLIDES_AS_HULL,
    SC_COLLIDES_NOT,
} ScCollisionShape;

typedef struct ScMesh {
    ScRecord record;
    char *source;
    bool in_palette;
    ScCollisionShape collision; /* read it through model/game/collision-shapes.h */
    GPtrArray *parts;           /* ScMeshPart; at least one once finished */
    GBytes *positions, *normals, *uvs, *colors, *indices;
    ScMeshData data; /* derived */
    /* Of the divided mesh of a tile or brush: what it was made from. */
    const struct ScMesh *base;
    GBytes *splits;
} ScMesh;

SC_DECLARE_RECORD(ScMeshPart, sc_mesh_part, SC_KIND_MESH_PART)
SC_DECLARE_RECORD(ScMesh, sc_mesh, SC_KIND_MESH)

/* Walks the parts, with named neighbours of one material as one run:
 * `for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);)`. */
typedef struct {
    ScId material;
    const uint32_t *indices; /* three for each triangle */
    guint triangle_count;
    guint first_triangle;
    guint next_part;
} ScMeshRun;

bool sc_mesh_next_run(const ScMesh *mesh, ScMeshRun *run);

/* Finished, with one vertex and no triangles, for a brush of which nothing shows. No file holds
 * one. */
ScMesh *sc_mesh_new_empty(ScBounds bounds);

/* Whether colour layers of the one suit the other as they are. */
bool sc_mesh_same_vertices(const ScMesh *a, const ScMesh *b);

/* Appends a part to a mesh that is not finished yet and whose list of parts is its own. */
ScMeshPart *sc_mesh_add_part(ScMesh *mesh, ScId material, guint triangles);
