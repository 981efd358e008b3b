#include "model/level/level-query.h"
#include "parts.h"
#include "render/program.h"

static const char vertex_text[] = "uniform mat4 u_matrix;"
                                  "layout(location = 0) in vec3 a_position;"
                                  "layout(location = 1) in vec2 a_uv;"
                                  "layout(location = 2) in vec4 a_color;"
                                  "out vec2 v_uv;"
                                  "out vec4 v_color;"
                                  "void main() {"
                                  "    gl_Position = u_matrix * vec4(a_position, 1.0);"
                                  "    v_uv = a_uv;"
                                  "    v_color = a_color;"
                                  "}";
static const char fragment_text[] = "uniform sampler2D u_texture;"
                                    "in vec2 v_uv;"
                                    "in vec4 v_color;"
                                    "out vec4 color;"
                                    "void main() { color = texture(u_texture, v_uv) * v_color; }";

typedef struct {
    vec3s position;
    vec2s uv;
    ScRgba color;
} Vertex;

typedef struct {
    GLuint texture, indices;
    GLsizei count;
} Batch;

struct Bare {
    GLuint program;
    ScStream stream;
    GArray *batches; /* one for each material */
};

static GLuint send_texture(const ScTexture *texture)
{
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texture->width, texture->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, g_bytes_get_data(texture->pixels, NULL));
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    return name;
}

static void send_vertices(const ScLevel *level)
{
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        const ScMesh *mesh = sc_level_mesh_of(level, walk.record);
        g_autofree ScRgba *colors = g_new(ScRgba, mesh->data.vertex_count);
        sc_tile_final_colors(tile, mesh, 0, colors);
        for (guint i = 0; i < mesh->data.vertex_count; i++) {
            const Vertex vertex = {sc_matrix_point(&tile->placed.matrix, mesh->data.positions[i]),
                                   mesh->data.uvs[i], colors[i]};
            g_array_append_val(vertices, vertex);
        }
    }
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertices->len * sizeof(Vertex)), vertices->data,
                 GL_STATIC_DRAW);
    sc_attribute_enable(SC_ATTRIBUTE_POSITION, sizeof(Vertex), offsetof(Vertex, position));
    sc_attribute_enable(SC_ATTRIBUTE_UV, sizeof(Vertex), offsetof(Vertex, uv));
    sc_attribute_enable(SC_ATTRIBUTE_COLOR, sizeof(Vertex), offsetof(Vertex, color));
}

static Batch send_batch(const ScLevel *level, const ScMaterial *material)
{
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint32_t base = 0;
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScMesh *mesh = sc_level_mesh_of(level, walk.record);
        for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
            for (guint i = 0; run.material == material->record.id && i < 3 * run.triangle_count;
                 i++)
                g_array_append_vals(indices, &(uint32_t){base + run.indices[i]}, 1);
        }
        base += mesh->data.vertex_count;
    }
    Batch batch = {send_texture(sc_level_texture(level, material->texture)),
                   .count = (GLsizei)indices->len};
    glGenBuffers(1, &batch.indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, batch.indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(indices->len * sizeof(uint32_t)),
                 indices->data, GL_STATIC_DRAW);
    return batch;
}

Bare *bare_new(const ScLevel *level)
{
    g_autoptr(GError) error = NULL;
    Bare *bare = g_new(Bare, 1);
    bare->program = sc_program_new(vertex_text, fragment_text, "", &error);
    g_assert_no_error(error);
    bare->stream = sc_stream_new();
    send_vertices(level);
    bare->batches = g_array_new(FALSE, FALSE, sizeof(Batch));
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_MATERIAL)); sc_walk_next(&walk);) {
        const Batch batch = send_batch(level, sc_material_cast(walk.record));
        g_array_append_val(bare->batches, batch);
    }
    return bare;
}

void bare_draw(const Bare *bare, const ScView *view)
{
    const mat4s matrix = sc_view_matrix(view);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(bare->program);
    glUniformMatrix4fv(glGetUniformLocation(bare->program, "u_matrix"), 1, GL_FALSE, matrix.raw[0]);
    glBindVertexArray(bare->stream.array);
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
    for (guint i = 0; i < bare->batches->len; i++) {
        const Batch *batch = &g_array_index(bare->batches, Batch, i);
        glBindTexture(GL_TEXTURE_2D, batch->texture);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, batch->indices);
        glDrawElements(GL_TRIANGLES, batch->count, GL_UNSIGNED_INT, NULL);
    }
}

/* What GL holds goes with the context. */
void bare_free(Bare *bare)
{
    g_array_unref(bare->batches);
    g_free(bare);
}
