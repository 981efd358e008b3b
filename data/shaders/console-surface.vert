// Takes the place of surface.vert in a console's look. Each trait that is on is defined.
uniform mat4 u_matrix;
uniform vec4 u_material;  // colour and opacity
uniform vec2 u_scrolled;
uniform vec2 u_half_screen;  // in the console's pixels
uniform bool u_has_texture;
uniform float u_brightest;  // vertex colour that the game shows
uniform float u_max_light;  // on the Nintendo 64: the texture's gain

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec4 a_color;

// The first two are multiplied by v_weight. Where that is the depth, it undoes the correction for
// perspective, which GLES cannot switch off.
out vec2 v_uv;
out vec4 v_color;  // a byte c is c/255 here
out float v_weight;
out vec3 v_place;
#ifdef FOG
out vec4 v_fog;
#endif

// In cells. A game divides nearer polygons, whose textures would be torn apart.
const float NEAREST_AFFINE = 2.0;
// In pixels. A snapped vertex lies on the very point at which its pixel is sampled. A hair up and to
// the left of that, any driver fills the top and left edges, as the console does.
const vec2 SAMPLE = vec2(0.5) - vec2(4.0, 1.0) / 256.0;
const float ROUNDING = 1.0 / 512.0;

void main()
{
    gl_Position = u_matrix * vec4(a_position, 1.0);
    float depth = gl_Position.w;
#ifdef LOOK_SNAPPING
    if (depth > 0.0) {
        // Right and down from the top left, as the console counts.
        vec2 scale = vec2(u_half_screen.x, -u_half_screen.y);
        vec2 pixel = floor(gl_Position.xy / depth * scale + u_half_screen + ROUNDING);
        gl_Position.xy = (pixel + SAMPLE - u_half_screen) / scale * depth;
    }
#endif
    v_place = a_position;
    v_color = vec4(min(a_color.rgb, u_brightest), a_color.a) * u_material;
#if defined(LOOK_MODULATION) && !defined(PS1)
    // All channels give way together, or a torch would turn green.
    v_color.rgb /= max(2.0 * max(v_color.r, max(v_color.g, v_color.b)) / u_max_light, 1.0);
#endif
#ifdef FOG
    v_fog = fog_at_vertex(a_position);
#if defined(LOOK_FOG) && defined(PS1)
    // Only the vertex colour can fade, and the texture is multiplied by what it becomes.
    v_color.rgb = u_has_texture ? mix(v_color.rgb, u_fog_color, v_fog.w)
                                : mix(min(v_color.rgb, 0.5), u_fog_color / 2.0, v_fog.w);
    v_fog.w = 0.0;
#endif
#endif
#ifdef LOOK_AFFINE
    v_weight = max(depth, NEAREST_AFFINE);
#else
    v_weight = 1.0;
#endif
    v_uv = (a_uv - u_scrolled) * v_weight;
    v_color *= v_weight;
}
