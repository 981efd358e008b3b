// Goes in front of both stages of the shaders that draw in fog.
uniform vec3 u_fog_centre;
uniform vec3 u_fog_color;
uniform vec3 u_fog_ramp;    // the start, one over the length, and the share at the end
uniform float u_fog_reach;  // nothing further away is drawn
uniform float u_fog_per_vertex;

float fog_share(float distance)
{
    return u_fog_ramp.z * clamp((distance - u_fog_ramp.x) * u_fog_ramp.y, 0.0, 1.0);
}

// For a vertex to hand on: where it is from the centre, and its own share of fog.
vec4 fog_at_vertex(vec3 position)
{
    vec3 offset = position - u_fog_centre;
    return vec4(offset, fog_share(length(offset)));
}

bool is_beyond_fog(vec4 fog)
{
    return length(fog.xyz) > u_fog_reach;
}

vec3 fogged(vec3 color, vec4 fog)
{
    return mix(color, u_fog_color, mix(fog_share(length(fog.xyz)), fog.w, u_fog_per_vertex));
}
