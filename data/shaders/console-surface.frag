// Takes the place of surface.frag in a console's look.
uniform sampler2D u_texture;
uniform bool u_has_texture;
uniform bool u_three_texels;
uniform vec2 u_alpha_kept;  // from x up to but not including y
uniform vec2 u_alpha_out;   // written as alpha * x + y
uniform vec4 u_tint;        // mixed in by its alpha
uniform float u_ceiling;

in vec2 v_uv;
in vec4 v_color;
in float v_weight;
#ifndef REGIONS
in vec3 v_place;
#endif
#ifdef FOG
in vec4 v_fog;
#endif

out vec4 color;

// Each square between four texels is two triangles, and one of them is interpolated.
vec4 filter_three_texels(vec2 uv)
{
    vec2 size = vec2(textureSize(u_texture, 0));
    vec2 place = uv * size - 0.5;
    vec2 along = fract(place);
    vec2 corner = floor(place) + 0.5;
    float toward = 1.0;
    if (along.x + along.y > 1.0) {
        corner += 1.0;
        along = 1.0 - along;
        toward = -1.0;
    }
    vec4 nearest = textureLod(u_texture, corner / size, 0.0);
    vec4 across = textureLod(u_texture, (corner + vec2(toward, 0.0)) / size, 0.0);
    vec4 down = textureLod(u_texture, (corner + vec2(0.0, toward)) / size, 0.0);
    return nearest + along.x * (across - nearest) + along.y * (down - nearest);
}

vec3 modulated(vec3 texel, vec3 light)
{
#if defined(LOOK_MODULATION) && defined(PS1)
    // Not held to 255 until the dither has been added.
    if (u_has_texture)
        return vec3(((to_bytes(texel) >> 3) * to_bytes(light)) >> 4) / 255.0;
#endif
    return min(2.0 * texel * light, 1.0);
}

void main()
{
#ifdef REGIONS
    vec4 wash = region_wash();
#endif
    vec2 uv = v_uv / v_weight;
    vec4 light = v_color / v_weight;
    vec4 texel = texture(u_texture, uv);
#if defined(LOOK_FILTER) && !defined(PS1)
    if (u_three_texels)
        texel = filter_three_texels(uv);
#endif
    float alpha = texel.a * light.a;
#ifdef CUT
    if (v_place.y > u_ceiling)
        discard;
#endif
#ifdef ALPHA_TEST
    if (alpha < u_alpha_kept.x || alpha >= u_alpha_kept.y)
        discard;
#endif
    vec3 lit = modulated(texel.rgb, light.rgb);
#ifdef REGIONS
    lit = mix(min(lit, 1.0), wash.rgb, wash.a);
#endif
#ifdef FOG
    if (is_beyond_fog(v_fog))
        discard;
#if !(defined(LOOK_FOG) && defined(PS1))
    lit = fogged(min(lit, 1.0), v_fog);
#endif
#endif
    lit = mix(lit, u_tint.rgb, u_tint.a);
#ifdef PS1
    ivec3 bytes = dithered(to_bytes(lit), gl_FragCoord.xy);
#ifdef LOOK_COLOR_DEPTH
    // With the low bits clear, GL's blending gives what the console's does.
    bytes &= 248;
#endif
    lit = vec3(bytes) / 255.0;
#endif
    color = vec4(lit, alpha * u_alpha_out.x + u_alpha_out.y);
}
