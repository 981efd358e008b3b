#include "editor/exchange/flip-book.h"

#include "editor/files/image.h"

/* A frame's number is one digit. */
#define MAX_FRAMES 10

char *sc_flip_book_frame_name(const char *name, guint frame)
{
    if (name[0] != '+' || !g_ascii_isdigit(name[1]) || frame >= MAX_FRAMES)
        return NULL;
    return g_strdup_printf("+%u%s", frame, name + 2);
}

ScTexture *sc_flip_book_new(const GPtrArray *frames)
{
    const ScTexture *first = frames->len > 1 ? frames->pdata[0] : NULL;
    if (first == NULL || first->height * frames->len > SC_MAX_TEXTURE_SIDE)
        return NULL;
    g_autoptr(GByteArray) all = g_byte_array_new();
    for (guint i = 0; i < frames->len; i++) {
        const ScTexture *frame = frames->pdata[i];
        if (frame->width != first->width || frame->height != first->height)
            return NULL;
        g_byte_array_append(all, g_bytes_get_data(frame->pixels, NULL),
                            g_bytes_get_size(frame->pixels));
    }
    g_autoptr(GBytes) pixels = g_byte_array_free_to_bytes(g_steal_pointer(&all));
    ScTexture *strip =
        sc_texture_from_pixels(pixels, first->width, first->height * (int)frames->len, NULL);
    g_autofree char *name = g_strconcat(sc_text(first->record.name), " frames", NULL);
    if (strip != NULL)
        sc_text_set(&strip->record.name, name);
    return strip;
}
