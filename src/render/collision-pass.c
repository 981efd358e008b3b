#include "render/collision-pass.h"

#include "model/display/collision-marks.h"
#include "render/blending.h"
#include "render/program.h"
#include "shader-text.h"

#define SURFACE_PULL 0.002F
#define LINE_PIXELS 1.2F

struct ScCollisionPass {
    GLuint program;
    ScStream stream;
    GBytes *sent;
};

ScCollisionPass *sc_collision_pass_new(GError **error)
{
    const GLuint program =
        sc_program_new(SC_SHADER_COLLISION_VERT, SC_SHADER_COLLISION_FRAG, "", error);
    if (program == 0)
        return NULL;
    ScCollisionPass *pass = g_new(ScCollisionPass, 1);
    *pass = (ScCollisionPass){program, sc_stream_new()};
    sc_attribute_enable(SC_ATTRIBUTE_POSITION, sizeof(ScCollisionVertex),
                        offsetof(ScCollisionVertex, position));
    sc_attribute_enable(SC_ATTRIBUTE_COLOR, sizeof(ScCollisionVertex),
                        offsetof(ScCollisionVertex, color));
    return pass;
}

void sc_collision_pass_free(ScCollisionPass *pass)
{
    glDeleteProgram(pass->program);
    sc_stream_clear(&pass->stream);
    sc_bytes_take(&pass->sent, NULL);
    g_free(pass);
}

void sc_collision_pass_draw(ScCollisionPass *pass, const ScFrame *frame, ScFrameStats *stats)
{
    const ScView *view = &frame->view;
    const size_t size = g_bytes_get_size(frame->collision);
    glBindVertexArray(pass->stream.array);
    if (pass->sent != frame->collision) {
        sc_bytes_take(&pass->sent, g_bytes_ref(frame->collision));
        glBindBuffer(GL_ARRAY_BUFFER, pass->stream.buffer);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, g_bytes_get_data(pass->sent, NULL),
                     GL_STATIC_DRAW);
    }
    const mat4s matrix = sc_view_matrix(view);
    glUseProgram(pass->program);
    glUniformMatrix4fv(glGetUniformLocation(pass->program, "u_matrix"), 1, GL_FALSE, matrix.raw[0]);
    /* Without perspective the pull is a share of the whole depth of the scene. */
    glUniform1f(glGetUniformLocation(pass->program, "u_pull"),
                view->orthographic ? SURFACE_PULL / 32 : SURFACE_PULL);
    glUniform1f(glGetUniformLocation(pass->program, "u_ceiling"), sc_view_ceiling(view));
    glUniform1f(glGetUniformLocation(pass->program, "u_line"), LINE_PIXELS * view->scale);
    glEnable(GL_BLEND);
    sc_blend_by_alpha();
    /* As in the level itself, so that a room can be looked into from outside. */
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CCW);
    glDepthMask(GL_FALSE);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)(size / sizeof(ScCollisionVertex)));
    stats->draw_calls++;
}
