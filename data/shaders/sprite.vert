uniform mat4 u_matrix;

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec4 a_color;

out vec2 v_uv;
out vec4 v_tint;

void main()
{
    gl_Position = u_matrix * vec4(a_position, 1.0);
    v_uv = a_uv;
    v_tint = a_color;
}
