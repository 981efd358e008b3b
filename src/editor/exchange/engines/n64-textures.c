#include "editor/exchange/engines/n64-textures.h"

#include "editor/exchange/engines/parts.h"
#include "editor/files/image.h"

#include <png.h>

#define MAX_5_BITS 31

char *sc_n64_texture_name(const ScExport *export, const ScFittedTexture *texture, bool sprite,
                          int frame)
{
    g_autofree char *stem = sc_engine_safe_name(export->stem);
    g_autofree char *name =
        sc_engine_unique_name(&sc_level_texture(export->level, texture->id)->record, "texture");
    g_autofree char *variant =
        frame > 0 ? g_strdup_printf("-frame%d", frame) : g_strdup(sprite ? "-sprite" : "");
    /* mksprite reads the format from the part between two dots. */
    return g_strdup_printf("%s-%s%s.%s%d.png", stem, name, variant,
                           texture->palette != NULL ? "ci" : "rgba", texture->format.bits);
}

static uint8_t brighter(uint8_t byte, float gain, int bits)
{
    if (bits == 32)
        return sc_byte_round(byte * gain);
    return sc_byte_from_5_bits(MIN(lroundf((float)(byte >> 3U) * gain), MAX_5_BITS));
}

static void brighten(const ScRgba *from, size_t count, float gain, int bits, ScRgba *to)
{
    for (size_t i = 0; i < count; i++)
        to[i] = (ScRgba){brighter(from[i].r, gain, bits), brighter(from[i].g, gain, bits),
                         brighter(from[i].b, gain, bits), from[i].a};
}

/* With the palette in the file, mksprite has no colours to choose. */
static GBytes *indexed_png(const ScFittedTexture *texture, size_t first, float gain, GError **error)
{
    const ScTextureFormat format = texture->format;
    g_autofree ScRgba *palette = g_new0(ScRgba, sc_texture_format_colors(format));
    brighten(g_bytes_get_data(texture->palette, NULL),
             g_bytes_get_size(texture->palette) / sizeof(ScRgba), gain, format.bits, palette);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = format.width,
                       .height = format.height,
                       .format = PNG_FORMAT_RGBA_COLORMAP,
                       .colormap_entries = sc_texture_format_colors(format)};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree uint8_t *file = g_malloc(size);
    const uint8_t *indices = g_bytes_get_data(texture->indices, NULL);
    if (png_image_write_to_memory(&image, file, &size, FALSE, indices + first, 0, palette))
        return g_bytes_new_take(g_steal_pointer(&file), size);
    g_set_error_literal(error, SC_ERROR, SC_ERROR_FAILED, image.message);
    return NULL;
}

static GBytes *png_of_frame(const ScFittedTexture *texture, int frame, float gain, GError **error)
{
    const ScTextureFormat format = texture->format;
    const size_t count = (size_t)format.width * format.height;
    if (texture->palette != NULL)
        return indexed_png(texture, frame * count, gain, error);
    const ScRgba *texels = g_bytes_get_data(texture->image->pixels, NULL);
    ScRgba *bright = g_new(ScRgba, count);
    brighten(texels + frame * count, count, gain, format.bits, bright);
    g_autoptr(GBytes) pixels = g_bytes_new_take(bright, count * sizeof *bright);
    return sc_image_encode_png(pixels, format.width, format.height, error);
}

char *sc_n64_texture_add(ScExport *export, const ScFittedTexture *texture, bool sprite,
                         GError **error)
{
    for (int frame = 0; frame < (sprite ? 1 : texture->format.frames); frame++) {
        g_autofree char *name = sc_n64_texture_name(export, texture, sprite, frame);
        if (g_hash_table_contains(export->companions, name))
            break;
        GBytes *png = png_of_frame(texture, frame, sprite ? 1 : texture->gain, error);
        if (png == NULL)
            return NULL;
        g_hash_table_insert(export->companions, g_steal_pointer(&name), png);
    }
    return sc_n64_texture_name(export, texture, sprite, 0);
}
