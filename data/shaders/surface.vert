// Tiles and brushes, whose positions are already in level space, and previews of meshes.
uniform mat4 u_matrix;
uniform vec4 u_material;  // colour and opacity
uniform vec2 u_scrolled;
uniform bool u_marks_clipped;
uniform float u_brightest;  // vertex colour that the game shows

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec4 a_color;

out vec2 v_uv;
out vec4 v_color;
out vec3 v_place;  // for the region overlay
#ifdef CUT
out float v_height;
#endif
#ifdef FOG
out vec4 v_fog;
#endif

vec3 marked(vec3 color)
{
    float highest = 255.0 * max(color.r, max(color.g, color.b));
    if (highest > min(255.0 * u_brightest + 0.5, 254.5))
        return vec3(1.0, 0.1, 0.1);
    return highest > 128.5 ? vec3(1.0, 0.8, 0.1) : vec3(highest / 192.0);
}

void main()
{
    gl_Position = u_matrix * vec4(a_position, 1.0);
    v_uv = a_uv - u_scrolled;
    v_place = a_position;
#ifdef CUT
    v_height = a_position.y;
#endif
    // A vertex-colour byte c means 2c/255.
    v_color = vec4(2.0 * min(a_color.rgb, u_brightest), a_color.a);
#ifdef ALTERED
    if (u_marks_clipped)
        v_color.rgb = marked(a_color.rgb);
#endif
    v_color *= u_material;
#ifdef FOG
    v_fog = fog_at_vertex(a_position);
#endif
}
