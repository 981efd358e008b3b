uniform mat4 u_matrix;

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec2 a_uv;
layout(location = 3) in vec4 a_other;  // the light on it, and its Flash of sprite-pass.c

out vec2 v_uv;
out vec3 v_light;
out float v_flash;
out vec4 v_fog;

void main()
{
    gl_Position = u_matrix * vec4(a_position, 1.0);
    v_uv = a_uv;
    v_light = a_other.rgb;
    v_flash = min(a_other.a, 1.0);
    if (a_other.a > 1.0)
        gl_Position.z = -0.999 * gl_Position.w;
    v_fog = fog_at_vertex(a_position);
}
