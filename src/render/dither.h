/* The uniforms of data/shaders/console.glsl. */
#pragma once

#include "model/console/look.h"

#include <epoxy/gl.h>

typedef struct {
    GLint rows, top_row;
} ScDitherUniforms;

ScDitherUniforms sc_dither_uniforms_find(GLuint program);
/* For a framebuffer of `height` rows. A look without the trait adds nothing. */
void sc_dither_uniforms_set(const ScDitherUniforms *uniforms, const ScLook *look, int height);
