// Goes in front of the shaders that imitate a console. Colours are counted in bytes here.
uniform ivec4 u_dither[4];  // the rows of what is added, from the top
uniform int u_top_row;      // of the framebuffer

ivec3 dithered(ivec3 bytes, vec2 pixel)
{
    int offset = u_dither[(u_top_row - int(pixel.y)) & 3][int(pixel.x) & 3];
    return clamp(bytes + offset, 0, 255);
}

ivec3 to_bytes(vec3 color)
{
    return ivec3(255.0 * color + 0.5);
}
