// Turns the selection's mask into a line in two steps, which find each pixel's distance from it:
// along its row (with ROWS), and then over the rows near by. Red is about the whole selection, and
// green about the part that nothing hides. Lengths are in framebuffer pixels.
uniform mediump sampler2D u_source;
uniform int u_reach;

out vec4 color;

const float FAR = 255.0;

vec2 source_at(ivec2 offset)
{
    ivec2 last = textureSize(u_source, 0) - 1;
    return texelFetch(u_source, clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), last), 0).rg;
}

#ifdef ROWS

void main()
{
    vec2 nearest = vec2(FAR);
    for (int x = -u_reach; x <= u_reach; x++)
        nearest = min(nearest, mix(vec2(FAR), vec2(abs(x)), step(0.5, source_at(ivec2(x, 0)))));
    color = vec4(nearest / FAR, 0.0, 1.0);
}

#else

uniform vec2 u_widths;  // of the light line, and of that with its dark border

// One of the two shows on any background.
const vec3 LIGHT = vec3(1.0, 0.9, 0.55);
const vec3 DARK = vec3(0.06, 0.04, 0.02);
const float HIDDEN_OPACITY = 0.5;

void main()
{
    vec2 nearest = vec2(FAR * FAR);
    for (int y = -u_reach; y <= u_reach; y++) {
        vec2 across = source_at(ivec2(0, y)) * FAR;
        nearest = min(nearest, across * across + float(y * y));
    }
    nearest = sqrt(nearest);
    bool hidden = nearest.g > nearest.r + 0.5;
    float gap = nearest.r - 1.0;
    if (nearest.r < 0.5) {
        // The selection keeps its own colours. Only where it runs out of the picture does the line
        // lie on it, so that one which fills the picture still shows.
        vec2 to_border = min(gl_FragCoord.xy, vec2(textureSize(u_source, 0)) - gl_FragCoord.xy);
        gap = min(to_border.x, to_border.y) - 0.5;
    }
    vec2 covered = clamp(u_widths - gap, 0.0, 1.0);
    color = vec4(mix(DARK, LIGHT, covered.x), covered.y * (hidden ? HIDDEN_OPACITY : 1.0));
}

#endif
