#include "render/ghost-pass.h"

#include "model/geometry/mesh-builder.h"

#define LAMP_AZIMUTH 200.0F
#define LAMP_ELEVATION 55.0F
#define LAMP_SHARE 0.3F
#define AMBIENT_SHARE 0.75F

static void send_mesh(const ScMeshStream *stream, const ScOverlayGhost *ghost)
{
    const mat3s normal_matrix = sc_matrix_for_normals(&ghost->matrix);
    const vec3s lamp = sc_direction_from_angles(LAMP_AZIMUTH, LAMP_ELEVATION);
    g_autoptr(GArray) vertices = sc_mesh_vertices(ghost->mesh);
    for (guint i = 0; i < vertices->len; i++) {
        ScVertex *vertex = &g_array_index(vertices, ScVertex, i);
        const float facing = glms_vec3_dot(sc_matrix_normal(&normal_matrix, vertex->normal), lamp);
        vertex->color =
            sc_rgba_lit(vertex->color, glms_vec3_fill(AMBIENT_SHARE + LAMP_SHARE * facing));
    }
    sc_mesh_stream_fill(stream, ghost->mesh, vertices);
}

static void draw_ghost(const ScMeshStream *stream, const ScOverlayGhost *ghost,
                       ScSurfaceShader *shader, const ScFrame *frame, ScFrameStats *stats)
{
    const mat4s matrix = glms_mat4_mul(sc_view_matrix(&frame->view), ghost->matrix);
    glFrontFace(sc_matrix_is_mirrored(&ghost->matrix) ? GL_CW : GL_CCW);
    const ScSurfaceStyle style = {.tint = ghost->tint, .opacity = 1};
    sc_mesh_stream_draw(stream, ghost->mesh, shader, frame, &matrix, style, stats);
}

void sc_ghost_pass_draw(const ScMeshStream *stream, ScSurfaceShader *shader, const ScFrame *frame,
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
            send_mesh(stream, ghost);
        draw_ghost(stream, ghost, shader, frame, stats);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glFrontFace(GL_CCW);
}
