/* Collects vertices and triangles, in any order of materials, into a mesh record. */
#pragma once

#include "model/records/mesh.h"

typedef struct {
    vec3s position;
    vec3s normal;
    vec2s uv;
    ScRgba color;
} ScVertex;

/* The own colour of a vertex that has none. */
#define SC_NEUTRAL_RGBA ((ScRgba){SC_NEUTRAL_BYTE, SC_NEUTRAL_BYTE, SC_NEUTRAL_BYTE, UINT8_MAX})

typedef struct ScMeshBuilder ScMeshBuilder;

ScMeshBuilder *sc_mesh_builder_new(void);
void sc_mesh_builder_free(ScMeshBuilder *builder);

uint32_t sc_mesh_builder_vertex_count(const ScMeshBuilder *builder);
/* Returns the vertex's index. */
uint32_t sc_mesh_builder_add_vertex(ScMeshBuilder *builder, ScVertex vertex);
void sc_mesh_builder_add_triangle(ScMeshBuilder *builder, ScId material, uint32_t a, uint32_t b,
                                  uint32_t c);
/* Appends all of `mesh`, carried through `matrix`. A mirrored copy keeps its facing. */
void sc_mesh_builder_add_mesh(ScMeshBuilder *builder, const ScMesh *mesh, const mat4s *matrix);

/* An unfinished mesh with a part for each material, in order of first use. Vertices keep their
 * order. Texture coordinates that are all zero and colours that are all neutral are left out. */
ScMesh *sc_mesh_builder_build(const ScMeshBuilder *builder);

/* One vertex of a finished mesh, with defaults for what the mesh leaves out. */
ScVertex sc_mesh_vertex(const ScMesh *mesh, uint32_t index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScMeshBuilder, sc_mesh_builder_free)
