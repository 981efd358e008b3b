#include "render/console-pass.h"

#include "render/dither.h"
#include "render/program.h"
#include "shader-text.h"

#define HIGH_5_BITS 0xF8U

struct ScConsolePass {
    GLuint program, array;
    ScDitherUniforms dither;
    GLuint framebuffer, colors, depth;
    int width, height;
    GLint picture; /* the framebuffer that was bound at the beginning */
};

ScConsolePass *sc_console_pass_new(GError **error)
{
    const GLuint program = sc_program_new(
        SC_SHADER_OUTLINE_VERT, SC_SHADER_CONSOLE_GLSL SC_SHADER_CONSOLE_OUTPUT_FRAG, "", error);
    if (program == 0)
        return NULL;
    ScConsolePass *pass = g_new0(ScConsolePass, 1);
    pass->program = program;
    pass->dither = sc_dither_uniforms_find(program);
    glGenVertexArrays(1, &pass->array);
    glGenFramebuffers(1, &pass->framebuffer);
    glGenTextures(1, &pass->colors);
    glGenRenderbuffers(1, &pass->depth);
    return pass;
}

void sc_console_pass_free(ScConsolePass *pass)
{
    glDeleteProgram(pass->program);
    glDeleteVertexArrays(1, &pass->array);
    glDeleteFramebuffers(1, &pass->framebuffer);
    glDeleteTextures(1, &pass->colors);
    glDeleteRenderbuffers(1, &pass->depth);
    g_free(pass);
}

static void resize(ScConsolePass *pass, const ScView *view)
{
    pass->width = view->width;
    pass->height = view->height;
    glBindTexture(GL_TEXTURE_2D, pass->colors);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, view->width, view->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, pass->colors, 0);
    glBindRenderbuffer(GL_RENDERBUFFER, pass->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, view->width, view->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, pass->depth);
}

ScFrame sc_console_pass_begin(ScConsolePass *pass, const ScFrame *frame)
{
    ScFrame low = *frame;
    if (sc_look_has(&frame->look, SC_TRAIT_RESOLUTION))
        low.view = sc_view_on_console(&frame->view);
    if (sc_look_has(&frame->look, SC_TRAIT_COLOR_DEPTH)) {
        low.background.r &= HIGH_5_BITS;
        low.background.g &= HIGH_5_BITS;
        low.background.b &= HIGH_5_BITS;
    }
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &pass->picture);
    glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
    if (low.view.width != pass->width || low.view.height != pass->height)
        resize(pass, &low.view);
    glBindTexture(GL_TEXTURE_2D, 0);
    return low;
}

void sc_console_pass_end(ScConsolePass *pass, const ScFrame *frame, ScFrameStats *stats)
{
    const ScLook *look = &frame->look;
    glBindFramebuffer(GL_FRAMEBUFFER, pass->picture);
    glViewport(0, 0, frame->view.width, frame->view.height);
    glUseProgram(pass->program);
    glUniform2f(glGetUniformLocation(pass->program, "u_viewport"), frame->view.width,
                frame->view.height);
    glUniform1i(glGetUniformLocation(pass->program, "u_15_bits"),
                sc_look_has(look, SC_TRAIT_COLOR_DEPTH));
    /* The PlayStation dithers each polygon before it blends it, so that has been done. */
    sc_dither_uniforms_set(&pass->dither, look->platform == SC_PLATFORM_PS1 ? &(ScLook){0} : look,
                           pass->height);
    glBindVertexArray(pass->array);
    glBindTexture(GL_TEXTURE_2D, pass->colors);
    glBindSampler(0, 0);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_DEPTH_TEST);
    stats->draw_calls++;
}
