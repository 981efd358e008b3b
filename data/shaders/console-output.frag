// Enlarges a console's frame, and cuts its colours to 15 bits.
uniform sampler2D u_texture;
uniform vec2 u_viewport;  // pixels
uniform bool u_15_bits;

out vec4 color;

void main()
{
    vec2 pixel = gl_FragCoord.xy * vec2(textureSize(u_texture, 0)) / u_viewport;
    vec4 drawn = texelFetch(u_texture, ivec2(pixel), 0);
    ivec3 bytes = dithered(to_bytes(drawn.rgb), pixel);
    if (u_15_bits)
        bytes = (bytes & 248) | (bytes >> 5);
    color = vec4(vec3(bytes) / 255.0, drawn.a);
}
