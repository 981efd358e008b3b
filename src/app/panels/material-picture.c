#include "app/panels/material-picture.h"

GdkTexture *sc_material_picture(const ScLevel *level, ScId material, ScUvBox box, int width,
                                int height)
{
    const ScMaterial *record = sc_level_material(level, material);
    const ScTexture *texture = sc_level_texture(level, record->texture);
    const ScColor tint = record->color;
    const vec2s step =
        glms_vec2_div(glms_vec2_sub(box.max, box.min), (vec2s){{(float)width, (float)height}});
    const size_t count = (size_t)width * height;
    ScRgba *pixels = g_new(ScRgba, count);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const vec2s place = {{(float)x + 0.5F, (float)y + 0.5F}};
            const ScRgba texel = sc_material_texel(
                record, texture, glms_vec2_add(box.min, glms_vec2_mul(place, step)));
            pixels[y * width + x] =
                (ScRgba){texel.r * tint.r / UINT8_MAX, texel.g * tint.g / UINT8_MAX,
                         texel.b * tint.b / UINT8_MAX,
                         record->alpha_mode == SC_ALPHA_OPAQUE ? UINT8_MAX : texel.a};
        }
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, count * sizeof *pixels);
    return gdk_memory_texture_new(width, height, GDK_MEMORY_R8G8B8A8, bytes,
                                  width * sizeof *pixels);
}
