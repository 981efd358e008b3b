#include "render/ghost-pass.h"

#include "model/mesh-builder.h"
#include "render/program.h"

#define LAMP_AZIMUTH 200.0F
#define LAMP_ELEVATION 55.0F
#define LAMP_SHARE 0.3F
#define AMBIENT_SHARE 0.75F

struct ScGhostPass {
    ScStream stream;
    GLuint indices;
};

ScGhostPass *sc_ghost_pass_new(void)
{
    ScGhostPass *pass = g_new(ScGhostPass, 1);
    pass->stream = sc_stream_new();
    sc_attribute_enable(SC_ATTRIBUTE_POSITION, sizeof(ScVertex), offsetof(ScVertex, position));
    sc_attribute_enable(SC_ATTRIBUTE_UV, sizeof(ScVertex), offsetof(ScVertex, uv));
    sc_attribute_enable(SC_ATTRIBUTE_COLOR, sizeof(ScVertex), offsetof(ScVertex, color));
    glGenBuffers(1, &pass->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, pass->indices);
    return pass;
}

void sc_ghost_pass_free(ScGhostPass *pass)
{
    sc_stream_clear(&pass->stream);
    glDeleteBuffers(1, &pass->indices);
    g_free(pass);
}

static void send_mesh(const ScGhostPass *pass, const ScOverlayGhost *ghost)
{
    const ScMeshData *data = &ghost->mesh->data;
    const mat3s normal_matrix = sc_matrix_for_normals(&ghost->matrix);
    const vec3s lamp = sc_direction_from_angles(LAMP_AZIMUTH, LAMP_ELEVATION);
    g_autoptr(GArray) vertices =
        g_array_sized_new(FALSE, FALSE, sizeof(ScVertex), data->vertex_count);
    for (guint i = 0; i < data->vertex_count; i++) {
        ScVertex vertex = sc_mesh_vertex(ghost->mesh, i);
        const float facing = glms_vec3_dot(sc_matrix_normal(&normal_matrix, vertex.normal), lamp);
        const float light = AMBIENT_SHARE + LAMP_SHARE * facing;
        vertex.color.r = sc_byte_round(vertex.color.r * light);
        vertex.color.g = sc_byte_round(vertex.color.g * light);
        vertex.color.b = sc_byte_round(vertex.color.b * light);
        g_array_append_val(vertices, vertex);
    }
    sc_stream_fill(&pass->stream, vertices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)g_bytes_get_size(ghost->mesh->indices),
                 data->indices, GL_STREAM_DRAW);
}

static void draw_ghost(const ScOverlayGhost *ghost, ScSurfaceShader *shader, const ScFrame *frame,
                       ScFrameStats *stats)
{
    const mat4s matrix = glms_mat4_mul(sc_view_matrix(&frame->view), ghost->matrix);
    glFrontFace(sc_matrix_is_mirrored(&ghost->matrix) ? GL_CW : GL_CCW);
    for (ScPhase phase = SC_PHASE_SOLID; phase <= SC_PHASE_SEE_THROUGH; phase++) {
        for (ScMeshRun run = {0}; sc_mesh_next_run(ghost->mesh, &run);) {
            const ScSurfaceLook look = {run.material, ghost->tint, 1};
            if (!sc_surface_shader_use(shader, frame, &matrix, look, phase, stats))
                continue;
            glDrawElements(GL_TRIANGLES, 3 * run.triangle_count, GL_UNSIGNED_INT,
                           sc_buffer_offset(3 * sizeof(uint32_t) * run.first_triangle));
            stats->draw_calls++;
        }
    }
}

void sc_ghost_pass_draw(ScGhostPass *pass, ScSurfaceShader *shader, const ScFrame *frame,
                        ScFrameStats *stats)
{
    const GArray *ghosts = frame->overlay->ghosts;
    /* A ghost that lies exactly on a tile wins. */
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, -1);
    for (guint i = 0; i < ghosts->len; i++) {
        const ScOverlayGhost *ghost = &g_array_index(ghosts, ScOverlayGhost, i);
        /* The ghosts of a run are turned alike, so they share the first one's shading. */
        if (i == 0 || ghost->mesh != ghost[-1].mesh)
            send_mesh(pass, ghost);
        draw_ghost(ghost, shader, frame, stats);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glFrontFace(GL_CCW);
}
