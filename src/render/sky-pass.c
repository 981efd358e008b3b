#include "render/sky-pass.h"

#include "render/mesh-stream.h"

#define NEAR_SHARE 1e-3F

struct ScSkyPass {
    ScMeshStream stream;
    const ScMesh *sent; /* a reference to what the stream holds; may be NULL */
};

ScSkyPass *sc_sky_pass_new(void)
{
    ScSkyPass *pass = g_new0(ScSkyPass, 1);
    pass->stream = sc_mesh_stream_new();
    return pass;
}

void sc_sky_pass_free(ScSkyPass *pass)
{
    sc_mesh_stream_clear(&pass->stream);
    g_clear_pointer(&pass->sent, sc_mesh_unref);
    g_free(pass);
}

static mat4s sky_matrix(const ScFrame *frame, const ScMesh *mesh)
{
    const ScBounds bounds = sc_bounds_add(mesh->data.bounds, glms_vec3_zero());
    ScView view = frame->view;
    view.eye = glms_vec3_zero();
    view.far = 2 * glms_vec3_norm(sc_bounds_size(bounds));
    view.near = NEAR_SHARE * view.far;
    ScTransform turn = sc_transform_identity();
    turn.rotation.y = -frame->zone->sky_yaw;
    return glms_mat4_mul(sc_view_matrix(&view), sc_transform_matrix(&turn));
}

void sc_sky_pass_draw(ScSkyPass *pass, ScSurfaceShader *shader, const ScFrame *frame,
                      ScFrameStats *stats)
{
    const ScMesh *mesh = frame->zone != NULL ? sc_level_mesh(frame->level, frame->zone->sky) : NULL;
    /* Without perspective, all of the picture would be one point of the sky. */
    if (mesh == NULL || frame->view.orthographic || frame->x_ray)
        return;
    if (mesh != pass->sent) {
        g_autoptr(GArray) vertices = sc_mesh_vertices(mesh);
        sc_mesh_stream_fill(&pass->stream, mesh, vertices);
        g_clear_pointer(&pass->sent, sc_mesh_unref);
        pass->sent = sc_mesh_cast(sc_record_ref(&mesh->record));
    }
    const mat4s matrix = sky_matrix(frame, mesh);
    const ScSurfaceStyle style = {.tint.a = sc_byte_round(UINT8_MAX * sc_frame_darkness(frame)),
                                  .opacity = 1,
                                  .two_sided = true};
    sc_mesh_stream_draw(&pass->stream, mesh, shader, frame, &matrix, style, stats);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
}
