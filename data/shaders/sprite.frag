uniform sampler2D u_texture;
uniform vec3 u_flash_color;

in vec2 v_uv;
in vec3 v_light;
in float v_flash;
in vec4 v_fog;

out vec4 color;

void main()
{
    vec4 texel = texture(u_texture, v_uv);
    if (texel.a < 0.5 || is_beyond_fog(v_fog))
        discard;
    vec3 seen = fogged(min(texel.rgb * v_light, 1.0), v_fog);
    color = vec4(mix(seen, u_flash_color, v_flash), 1.0);
}
