#include "render/fog-uniforms.h"

#include <float.h>

/* In cells. Fog that starts at its end, or after it, is a sharp edge. */
#define SHORTEST_RAMP 1e-6F

ScFogUniforms sc_fog_uniforms_find(GLuint program)
{
    return (ScFogUniforms){
        .centre = glGetUniformLocation(program, "u_fog_centre"),
        .color = glGetUniformLocation(program, "u_fog_color"),
        .ramp = glGetUniformLocation(program, "u_fog_ramp"),
        .reach = glGetUniformLocation(program, "u_fog_reach"),
        .per_vertex = glGetUniformLocation(program, "u_fog_per_vertex"),
    };
}

void sc_fog_uniforms_set(const ScFogUniforms *uniforms, const ScFog *fog)
{
    const vec3s color = sc_color_unit(fog->color);
    glUniform3fv(uniforms->centre, 1, fog->centre.raw);
    glUniform3fv(uniforms->color, 1, color.raw);
    glUniform3f(uniforms->ramp, fminf(fog->start, fog->end),
                1 / fmaxf(fog->end - fog->start, SHORTEST_RAMP),
                fog->mode == SC_FOG_NONE ? 0 : fog->amount);
    glUniform1f(uniforms->reach, fminf(sc_fog_draw_distance(fog), FLT_MAX));
    glUniform1f(uniforms->per_vertex, fog->mode == SC_FOG_VERTEX);
}
