// Products are taken in display space. ALPHA_TEST, FOG, CUT and ALTERED make variants, because a
// shader that may discard makes all of its drawing slower, and software GL pays for each uniform.
uniform sampler2D u_texture;
uniform vec2 u_alpha_kept;  // from x up to but not including y
// Without ALTERED, a surface is textured, opaque and untinted.
uniform float u_textured;  // 0 shows vertex colours only; holes stay
uniform vec2 u_alpha_out;  // written as alpha * x + y
uniform vec4 u_tint;       // mixed in by its alpha

in vec2 v_uv;
in vec4 v_color;
#ifdef CUT
uniform float u_ceiling;
in float v_height;
#endif
#ifdef FOG
in vec4 v_fog;
#endif

out vec4 color;

void main()
{
#ifdef REGIONS
    vec4 wash = region_wash();
#endif
    vec4 surface = texture(u_texture, v_uv);
    float alpha = surface.a * v_color.a;
#ifdef CUT
    if (v_height > u_ceiling)
        discard;
#endif
#ifdef ALPHA_TEST
    if (alpha < u_alpha_kept.x || alpha >= u_alpha_kept.y)
        discard;
#endif
#ifdef ALTERED
    surface.rgb = mix(vec3(1.0), surface.rgb, u_textured);
#endif
    vec3 lit = min(surface.rgb * v_color.rgb, 1.0);
#ifdef REGIONS
    lit = mix(lit, wash.rgb, wash.a);
#endif
#ifdef FOG
    if (is_beyond_fog(v_fog))
        discard;
    lit = fogged(lit, v_fog);
#endif
#if defined(MASK)
    color = vec4(1.0);
#elif defined(ALTERED)
    color = vec4(mix(lit, u_tint.rgb, u_tint.a), alpha * u_alpha_out.x + u_alpha_out.y);
#else
    color = vec4(lit, 1.0);
#endif
}
