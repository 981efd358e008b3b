/* One mesh on the GPU in its own space, for what is no part of the level's buffers. */
#pragma once

#include "render/program.h"
#include "render/surface-shader.h"

typedef struct {
    ScStream vertices;
    GLuint indices;
} ScMeshStream;

ScMeshStream sc_mesh_stream_new(void);
void sc_mesh_stream_clear(ScMeshStream *stream);

/* ScVertex, which the caller may recolour before sending them. */
GArray *sc_mesh_vertices(const ScMesh *mesh);
void sc_mesh_stream_fill(const ScMeshStream *stream, const ScMesh *mesh, GArray *vertices);
/* Each part in its own material, and otherwise as `style` says. `matrix` leads to clip space. */
void sc_mesh_stream_draw(const ScMeshStream *stream, const ScMesh *mesh, ScSurfaceShader *shader,
                         const ScFrame *frame, const mat4s *matrix, ScSurfaceStyle style,
                         ScFrameStats *stats);
