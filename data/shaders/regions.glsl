// Goes in front of the surface's fragment shader, to colour it by the cell that it lies in.
#define REGIONS
uniform mediump sampler2D u_region_cells;
uniform vec2 u_region_origin;
uniform vec2 u_region_size;        // in cells; the texture is smaller if the driver needs that
uniform float u_region_border;     // half its width, in pixels
uniform vec4 u_region_washes[32];  // mixed in by their alpha

in vec3 v_place;

int region_at(vec2 place)
{
    vec2 cell = floor(place - u_region_origin);
    if (any(lessThan(cell, vec2(0.0))) || any(greaterThanEqual(cell, u_region_size)))
        return -1;
    vec2 texel = (cell + 0.5) * vec2(textureSize(u_region_cells, 0)) / u_region_size;
    return int(texelFetch(u_region_cells, ivec2(texel), 0).r * 255.0 + 0.5);
}

// Takes derivatives, so it must be called before any discard.
vec4 region_wash()
{
    // A wall that stands on a grid line takes the cell in front of it, and does not flicker.
    vec3 facing = cross(dFdx(v_place), dFdy(v_place));
    vec2 place = v_place.xz + 0.02 * facing.xz / max(length(facing), 1e-20);
    vec2 reach = min(u_region_border * fwidth(v_place.xz), 0.5);
    int region = region_at(place);
    if (region < 0)
        return vec4(0.0);
    bool border = region_at(place + reach) != region || region_at(place - reach) != region ||
                  region_at(place + vec2(reach.x, -reach.y)) != region ||
                  region_at(place - vec2(reach.x, -reach.y)) != region;
    vec4 wash = u_region_washes[region];
    return border ? vec4(mix(wash.rgb, vec3(1.0), 0.6), 0.9) : wash;
}
