// Goes in front of both stages of the shaders that draw in fog. Distances are in lengths of the
// ramp, which leaves less to do for each pixel.
uniform vec4 u_fog_centre;  // and one over the length of the ramp
uniform vec3 u_fog_color;
uniform float u_fog_start;
uniform float u_fog_reach;  // nothing further away is drawn
uniform vec2 u_fog_amount;  // the share at the end: for each vertex, and for each pixel

float fog_ramp(vec3 offset)
{
    return clamp(length(offset) - u_fog_start, 0.0, 1.0);
}

// For a vertex to hand on: where it is from the centre, and its own share of fog.
vec4 fog_at_vertex(vec3 position)
{
    vec3 offset = (position - u_fog_centre.xyz) * u_fog_centre.w;
    return vec4(offset, u_fog_amount.x * fog_ramp(offset));
}

bool is_beyond_fog(vec4 fog)
{
    return length(fog.xyz) > u_fog_reach;
}

vec3 fogged(vec3 color, vec4 fog)
{
    return mix(color, u_fog_color, fog.w + u_fog_amount.y * fog_ramp(fog.xyz));
}
