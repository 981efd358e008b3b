// A faint face with strong edges.
uniform float u_ceiling;
uniform float u_line;  // pixels

in vec3 v_color;
in vec3 v_weights;
in float v_height;

out vec4 color;

void main()
{
    vec3 pixels = v_weights / max(fwidth(v_weights), 1e-9);
    float to_edge = min(pixels.x, min(pixels.y, pixels.z));
    if (v_height > u_ceiling)
        discard;
    color = vec4(v_color, mix(0.95, 0.3, smoothstep(0.0, u_line, to_edge)));
}
