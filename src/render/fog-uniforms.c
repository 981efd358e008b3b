#include "render/fog-uniforms.h"

#include <float.h>

/* In cells. Fog that starts at its end, or after it, is a sharp edge. */
#define SHORTEST_RAMP 1e-6F

ScFogUniforms sc_fog_uniforms_find(GLuint program)
{
    return (ScFogUniforms){
        .centre = glGetUniformLocation(program, "u_fog_centre"),
        .color = glGetUniformLocation(program, "u_fog_color"),
        .start = glGetUniformLocation(program, "u_fog_start"),
        .reach = glGetUniformLocation(program, "u_fog_reach"),
        .amount = glGetUniformLocation(program, "u_fog_amount"),
    };
}

void sc_fog_uniforms_set(const ScFogUniforms *uniforms, const ScFog *fog)
{
    const vec3s color = sc_color_unit(fog->color);
    const float scale = 1 / fmaxf(fog->end - fog->start, SHORTEST_RAMP);
    const float amount = fog->mode == SC_FOG_NONE ? 0 : fog->amount;
    const bool per_vertex = fog->mode == SC_FOG_VERTEX;
    glUniform4f(uniforms->centre, fog->centre.x, fog->centre.y, fog->centre.z, scale);
    glUniform3fv(uniforms->color, 1, color.raw);
    glUniform1f(uniforms->start, fminf(fog->start, fog->end) * scale);
    glUniform1f(uniforms->reach, fminf(sc_fog_draw_distance(fog) * scale, FLT_MAX));
    glUniform2f(uniforms->amount, per_vertex ? amount : 0, per_vertex ? 0 : amount);
}
