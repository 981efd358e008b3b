#include "render/blending.h"

#include <epoxy/gl.h>

void sc_blend_by_alpha(void)
{
    glBlendEquation(GL_FUNC_ADD);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

float sc_blend_as_ps1(ScPs1Blend mode)
{
    /* A byte of 128 is a little over a half, which keeps an even sum from being rounded down. */
    const float share = mode == SC_PS1_BLEND_AVERAGE       ? 128 / 255.0F
                        : mode == SC_PS1_BLEND_ADD_QUARTER ? 64 / 255.0F
                                                           : 1;
    glBlendEquationSeparate(mode == SC_PS1_BLEND_SUBTRACT ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD,
                            GL_FUNC_ADD);
    glBlendFuncSeparate(GL_SRC_ALPHA, mode == SC_PS1_BLEND_AVERAGE ? GL_SRC_ALPHA : GL_ONE, GL_ONE,
                        GL_ONE_MINUS_SRC_ALPHA);
    return share;
}
