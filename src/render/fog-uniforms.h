/* The uniforms of data/shaders/fog.glsl. */
#pragma once

#include "model/game/fog.h"

#include <epoxy/gl.h>

typedef struct {
    GLint centre, color, start, reach, amount;
} ScFogUniforms;

ScFogUniforms sc_fog_uniforms_find(GLuint program);
/* In the program that is in use. */
void sc_fog_uniforms_set(const ScFogUniforms *uniforms, const ScFog *fog);
