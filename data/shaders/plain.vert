// Untextured lines and triangles. A wide line is a quad whose corners each know the line's other
// end, because core GL draws lines only one pixel wide.
uniform mat4 u_matrix;
uniform vec2 u_viewport;  // pixels
uniform float u_pull;     // the share of the way to the eye, so that marks on a surface show

layout(location = 0) in vec3 a_position;
layout(location = 2) in vec4 a_color;
layout(location = 3) in vec4 a_other;  // the other end, and pixels to move to the side

out vec4 v_color;

// Slides `from` along the line until it is in front of the near plane.
vec4 in_front(vec4 from, vec4 to)
{
    float behind = -(from.z + from.w);
    float span = behind + to.z + to.w;
    return behind > 0.0 && span > behind ? mix(from, to, min(1.001 * behind / span, 1.0)) : from;
}

void main()
{
    vec4 here = u_matrix * vec4(a_position, 1.0);
    if (a_other.w != 0.0) {
        vec4 other = u_matrix * vec4(a_other.xyz, 1.0);
        vec4 there = in_front(other, here);
        here = in_front(here, other);
        vec2 along = (there.xy / there.w - here.xy / here.w) * u_viewport;
        vec2 aside = vec2(-along.y, along.x) / max(length(along), 1e-6);
        here.xy += aside * a_other.w * 2.0 / u_viewport * here.w;
    }
    here.z -= u_pull * (here.w - here.z);
    gl_Position = here;
    v_color = a_color;
}
