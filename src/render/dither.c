#include "render/dither.h"

#define SIDE 4

static const GLint ps1_offsets[SIDE * SIDE] = {-4, 0, -3, 1, 2, -2, 3, -1,
                                               -3, 1, -4, 0, 3, -1, 2, -2};
/* A channel is rounded up where its low three bits are above these. */
static const GLint n64_thresholds[SIDE * SIDE] = {0, 6, 1, 7, 4, 2, 5, 3, 3, 5, 2, 4, 7, 1, 6, 0};

ScDitherUniforms sc_dither_uniforms_find(GLuint program)
{
    return (ScDitherUniforms){glGetUniformLocation(program, "u_dither"),
                              glGetUniformLocation(program, "u_top_row")};
}

void sc_dither_uniforms_set(const ScDitherUniforms *uniforms, const ScLook *look, int height)
{
    /* Where no bits are dropped afterwards, the pattern must not brighten the picture. */
    const GLint highest = sc_look_has(look, SC_TRAIT_COLOR_DEPTH) ? 7 : 3;
    GLint offsets[SIDE * SIDE] = {0};
    for (int i = 0; i < SIDE * SIDE && sc_look_has(look, SC_TRAIT_DITHER); i++)
        offsets[i] =
            look->platform == SC_PLATFORM_PS1 ? ps1_offsets[i] : highest - n64_thresholds[i];
    glUniform4iv(uniforms->rows, SIDE, offsets);
    glUniform1i(uniforms->top_row, height - 1);
}
