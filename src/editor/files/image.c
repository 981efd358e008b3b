#include "editor/files/image.h"

#include "model/file/png.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n.h>
#include <string.h>

#define KTX_SIGNATURE "\xabKTX"
#define DDS_SIGNATURE "DDS "
#define BITS_PER_CHANNEL 8

static bool has_signature(GBytes *file, const char *signature)
{
    return g_bytes_get_size(file) > strlen(signature) &&
           memcmp(g_bytes_get_data(file, NULL), signature, strlen(signature)) == 0;
}

static bool is_png(GBytes *file)
{
    uint32_t width;
    uint32_t height;
    return sc_png_read_size(file, &width, &height);
}

/* A size of zero stops the loader before it allocates. */
static void refuse_if_huge(GdkPixbufLoader *loader, int width, int height, bool *huge)
{
    *huge = width > SC_MAX_TEXTURE_SIDE || height > SC_MAX_TEXTURE_SIDE;
    if (*huge)
        gdk_pixbuf_loader_set_size(loader, 0, 0);
}

static GdkPixbuf *load(GBytes *file, GError **error)
{
    if (has_signature(file, KTX_SIGNATURE) || has_signature(file, DDS_SIGNATURE)) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_UNSUPPORTED,
                            _("the image is compressed as KTX2 or DDS; save it as PNG or JPEG"));
        return NULL;
    }
    g_autoptr(GBytes) lean = is_png(file) ? sc_png_without_metadata(file) : g_bytes_ref(file);
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
    g_autoptr(GError) cause = NULL;
    bool huge = false;
    g_signal_connect(loader, "size-prepared", G_CALLBACK(refuse_if_huge), &huge);
    const bool written =
        g_bytes_get_size(file) > 0 && gdk_pixbuf_loader_write_bytes(loader, lean, &cause);
    const bool closed = gdk_pixbuf_loader_close(loader, cause == NULL ? &cause : NULL);
    if (huge) {
        g_set_error(error, SC_ERROR, SC_ERROR_UNSUPPORTED, _("the image is over %d pixels a side"),
                    SC_MAX_TEXTURE_SIDE);
        return NULL;
    }
    if (!written || !closed || gdk_pixbuf_loader_get_pixbuf(loader) == NULL) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, _("the image cannot be decoded (%s)"),
                    cause != NULL ? cause->message : _("it is empty"));
        return NULL;
    }
    return g_object_ref(gdk_pixbuf_loader_get_pixbuf(loader));
}

GBytes *sc_image_decode(GBytes *file, int *width, int *height, GError **error)
{
    g_autoptr(GdkPixbuf) pixbuf = load(file, error);
    if (pixbuf == NULL)
        return NULL;
    *width = gdk_pixbuf_get_width(pixbuf);
    *height = gdk_pixbuf_get_height(pixbuf);
    const int channels = gdk_pixbuf_get_n_channels(pixbuf);
    const size_t stride = gdk_pixbuf_get_rowstride(pixbuf);
    const size_t count = (size_t)*width * *height;
    ScRgba *pixels = g_new(ScRgba, count);
    ScRgba *next = pixels;
    for (int y = 0; y < *height; y++) {
        const guint8 *from = gdk_pixbuf_read_pixels(pixbuf) + y * stride;
        for (int x = 0; x < *width; x++, from += channels)
            *next++ = (ScRgba){from[0], from[1], from[2], channels == 4 ? from[3] : UINT8_MAX};
    }
    return g_bytes_new_take(pixels, count * sizeof(ScRgba));
}

/* NULL if any pixel needs its alpha. */
static GBytes *without_alpha(GBytes *pixels)
{
    const size_t count = g_bytes_get_size(pixels) / sizeof(ScRgba);
    const ScRgba *from = g_bytes_get_data(pixels, NULL);
    g_autofree ScColor *to = g_new(ScColor, count);
    for (size_t i = 0; i < count; i++) {
        if (from[i].a != UINT8_MAX)
            return NULL;
        to[i] = (ScColor){from[i].r, from[i].g, from[i].b};
    }
    return g_bytes_new_take(g_steal_pointer(&to), count * sizeof(ScColor));
}

GBytes *sc_image_encode_png(GBytes *pixels, int width, int height, GError **error)
{
    g_autoptr(GBytes) opaque = without_alpha(pixels);
    const int pixel_size = opaque != NULL ? sizeof(ScColor) : sizeof(ScRgba);
    g_autoptr(GdkPixbuf) pixbuf = gdk_pixbuf_new_from_bytes(
        opaque != NULL ? opaque : pixels, GDK_COLORSPACE_RGB, opaque == NULL, BITS_PER_CHANNEL,
        width, height, width * pixel_size);
    char *png = NULL;
    size_t size = 0;
    if (!gdk_pixbuf_save_to_buffer(pixbuf, &png, &size, "png", error, NULL))
        return NULL;
    return g_bytes_new_take(png, size);
}

ScTexture *sc_texture_from_pixels(GBytes *pixels, int width, int height, GError **error)
{
    g_autoptr(ScTexture) texture = sc_texture_new();
    texture->width = width;
    texture->height = height;
    texture->pixels = g_bytes_ref(pixels);
    texture->png = sc_image_encode_png(pixels, width, height, error);
    return texture->png != NULL ? g_steal_pointer(&texture) : NULL;
}

ScTexture *sc_texture_from_file_bytes(GBytes *file, GError **error)
{
    g_autoptr(ScTexture) texture = sc_texture_new();
    texture->pixels = sc_image_decode(file, &texture->width, &texture->height, error);
    if (texture->pixels == NULL)
        return NULL;
    if (!is_png(file))
        return sc_texture_from_pixels(texture->pixels, texture->width, texture->height, error);
    texture->png = sc_png_without_metadata(file);
    return g_steal_pointer(&texture);
}

bool sc_texture_decode(ScTexture *texture, GError **error)
{
    if (!is_png(texture->png))
        return sc_fail(error, SC_ERROR_INVALID, _("this is not a PNG image"));
    sc_bytes_take(&texture->png, sc_png_without_metadata(texture->png));
    sc_bytes_take(&texture->pixels,
                  sc_image_decode(texture->png, &texture->width, &texture->height, error));
    return texture->pixels != NULL;
}
