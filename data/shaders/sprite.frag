uniform sampler2D u_texture;

in vec2 v_uv;
in vec4 v_tint;  // mixed in by its alpha

out vec4 color;

void main()
{
    vec4 texel = texture(u_texture, v_uv);
    if (texel.a < 0.5)
        discard;
    color = vec4(mix(texel.rgb, v_tint.rgb, v_tint.a), 1.0);
}
