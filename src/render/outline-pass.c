#include "render/outline-pass.h"

#include "render/program.h"
#include "shader-text.h"

/* In pixels of the user interface. */
#define LIGHT_WIDTH 2.0F
#define DARK_WIDTH 1.0F

/* The mask, and then each pixel's distance from it along its row. */
typedef enum {
    STEP_MASK,
    STEP_ROWS,
    STEP_COUNT,
} Step;

struct ScOutlinePass {
    GLuint programs[STEP_COUNT]; /* each reads the texture of its step */
    GLuint textures[STEP_COUNT], framebuffers[STEP_COUNT];
    GLuint array;
    int width, height;
    GLint picture; /* the framebuffer that was bound at the beginning */
};

ScOutlinePass *sc_outline_pass_new(GError **error)
{
    ScOutlinePass *pass = g_new0(ScOutlinePass, 1);
    glGenTextures(STEP_COUNT, pass->textures);
    glGenFramebuffers(STEP_COUNT, pass->framebuffers);
    glGenVertexArrays(1, &pass->array);
    for (Step step = 0; step < STEP_COUNT; step++) {
        pass->programs[step] = sc_program_new(SC_SHADER_OUTLINE_VERT, SC_SHADER_OUTLINE_FRAG,
                                              step == STEP_MASK ? "#define ROWS\n" : "", error);
        if (pass->programs[step] == 0) {
            sc_outline_pass_free(pass);
            return NULL;
        }
    }
    return pass;
}

void sc_outline_pass_free(ScOutlinePass *pass)
{
    for (Step step = 0; step < STEP_COUNT; step++)
        glDeleteProgram(pass->programs[step]);
    glDeleteTextures(STEP_COUNT, pass->textures);
    glDeleteFramebuffers(STEP_COUNT, pass->framebuffers);
    glDeleteVertexArrays(1, &pass->array);
    g_free(pass);
}

static void resize(ScOutlinePass *pass, const ScView *view)
{
    pass->width = view->width;
    pass->height = view->height;
    for (Step step = 0; step < STEP_COUNT; step++) {
        glBindTexture(GL_TEXTURE_2D, pass->textures[step]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RG8, view->width, view->height, 0, GL_RG,
                     GL_UNSIGNED_BYTE, NULL);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffers[step]);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               pass->textures[step], 0);
    }
}

void sc_outline_pass_begin(ScOutlinePass *pass, const ScView *view)
{
    GLint depth = 0;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &pass->picture);
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &depth);
    if (view->width != pass->width || view->height != pass->height)
        resize(pass, view);
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffers[STEP_MASK]);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    /* So that a face is not hidden by itself, which another shader drew. */
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, -2);
}

void sc_outline_pass_use_layer(ScMaskLayer layer)
{
    const bool visible = layer == SC_MASK_VISIBLE;
    glColorMask(!visible, visible, GL_FALSE, GL_FALSE);
    glDepthFunc(visible ? GL_LEQUAL : GL_ALWAYS);
}

/* Limits drawing to the pixels that `bounds` may cover, and `margin` more. */
static void set_scissor(const ScView *view, ScBounds bounds, int margin)
{
    const vec2s size = {{view->width, view->height}};
    vec2s low = size;
    vec2s high = glms_vec2_zero();
    for (int corner = 0; corner < 8; corner++) {
        vec2s pixel;
        const bool ahead = sc_view_project(view, sc_bounds_corner(bounds, corner), &pixel);
        low = ahead ? glms_vec2_minv(low, pixel) : glms_vec2_zero();
        high = ahead ? glms_vec2_maxv(high, pixel) : size;
    }
    low = glms_vec2_maxv(glms_vec2_subs(low, margin), glms_vec2_zero());
    high = glms_vec2_minv(glms_vec2_adds(high, margin), size);
    const int left = (int)low.x;
    const int bottom = (int)ceilf(high.y);
    glScissor(left, view->height - bottom, (int)ceilf(high.x) - left, bottom - (int)low.y);
}

static void draw_from(const ScOutlinePass *pass, Step step, const ScView *view, ScBounds drawn)
{
    const GLuint program = pass->programs[step];
    const float width = (LIGHT_WIDTH + DARK_WIDTH) * view->scale;
    const int reach = (int)ceilf(width);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "u_reach"), reach);
    glUniform2f(glGetUniformLocation(program, "u_widths"), LIGHT_WIDTH * view->scale, width);
    glBindTexture(GL_TEXTURE_2D, pass->textures[step]);
    /* The second step reads what the first wrote up to `reach` further out. */
    set_scissor(view, drawn, (step == STEP_MASK ? 2 * reach + 1 : reach) + 1);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void sc_outline_pass_end(ScOutlinePass *pass, const ScView *view, ScBounds drawn,
                         ScFrameStats *stats)
{
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthFunc(GL_LEQUAL);
    glDisable(GL_POLYGON_OFFSET_FILL);
    if (sc_bounds_is_empty(drawn)) {
        glBindFramebuffer(GL_FRAMEBUFFER, pass->picture);
        return;
    }
    glBindVertexArray(pass->array);
    glBindSampler(0, 0);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glEnable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffers[STEP_ROWS]);
    draw_from(pass, STEP_MASK, view, drawn);
    glBindFramebuffer(GL_FRAMEBUFFER, pass->picture);
    glEnable(GL_BLEND);
    draw_from(pass, STEP_ROWS, view, drawn);
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_TEST);
    stats->draw_calls += STEP_COUNT;
}
