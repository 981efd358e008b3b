// Separate triangles, each vertex of which knows which corner it is.
uniform mat4 u_matrix;
uniform float u_pull;  // the share of the way to the eye, so that it shows on what is drawn

layout(location = 0) in vec3 a_position;
layout(location = 2) in vec4 a_color;

out vec3 v_color;
out vec3 v_weights;
out float v_height;

void main()
{
    vec4 here = u_matrix * vec4(a_position, 1.0);
    here.z -= u_pull * (here.w - here.z);
    gl_Position = here;
    v_color = a_color.rgb;
    v_weights = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
    v_height = a_position.y;
}
