#include "render/mesh-stream.h"

#include "model/geometry/mesh-builder.h"

ScMeshStream sc_mesh_stream_new(void)
{
    ScMeshStream stream = {sc_stream_new()};
    sc_attribute_enable(SC_ATTRIBUTE_POSITION, sizeof(ScVertex), offsetof(ScVertex, position));
    sc_attribute_enable(SC_ATTRIBUTE_UV, sizeof(ScVertex), offsetof(ScVertex, uv));
    sc_attribute_enable(SC_ATTRIBUTE_COLOR, sizeof(ScVertex), offsetof(ScVertex, color));
    glGenBuffers(1, &stream.indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, stream.indices);
    return stream;
}

void sc_mesh_stream_clear(ScMeshStream *stream)
{
    sc_stream_clear(&stream->vertices);
    glDeleteBuffers(1, &stream->indices);
}

GArray *sc_mesh_vertices(const ScMesh *mesh)
{
    GArray *vertices = g_array_sized_new(FALSE, FALSE, sizeof(ScVertex), mesh->data.vertex_count);
    for (guint i = 0; i < mesh->data.vertex_count; i++) {
        const ScVertex vertex = sc_mesh_vertex(mesh, i);
        g_array_append_val(vertices, vertex);
    }
    return vertices;
}

void sc_mesh_stream_fill(const ScMeshStream *stream, const ScMesh *mesh, GArray *vertices)
{
    sc_stream_fill(&stream->vertices, vertices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)g_bytes_get_size(mesh->indices),
                 mesh->data.indices, GL_STREAM_DRAW);
}

void sc_mesh_stream_draw(const ScMeshStream *stream, const ScMesh *mesh, ScSurfaceShader *shader,
                         const ScFrame *frame, const mat4s *matrix, ScSurfaceStyle style,
                         ScFrameStats *stats)
{
    glBindVertexArray(stream->vertices.array);
    for (ScPhase phase = SC_PHASE_SOLID; phase <= SC_PHASE_SEE_THROUGH; phase++) {
        for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
            style.material = run.material;
            if (!sc_surface_shader_use(shader, frame, matrix, style, phase, stats))
                continue;
            glDrawElements(GL_TRIANGLES, 3 * run.triangle_count, GL_UNSIGNED_INT,
                           sc_buffer_offset(3 * sizeof(uint32_t) * run.first_triangle));
            stats->draw_calls++;
        }
    }
}
