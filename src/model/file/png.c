#include "model/file/png.h"

#include <string.h>

#define SIGNATURE "\x89PNG\r\n\x1a\n"
#define SIGNATURE_SIZE 8
/* A chunk is a length, a type, the data and a checksum. Numbers are big-endian. */
#define WORD ((size_t)4)
#define CHUNK_OVERHEAD (3 * WORD)

static uint32_t number_at(const uint8_t *bytes)
{
    uint32_t number;
    memcpy(&number, bytes, sizeof number);
    return GUINT32_FROM_BE(number);
}

static bool has_type(const uint8_t *chunk, const char *type)
{
    return memcmp(chunk + WORD, type, WORD) == 0;
}

bool sc_png_read_size(GBytes *file, uint32_t *width, uint32_t *height)
{
    const uint8_t *start =
        file != NULL ? g_bytes_get_region(file, 1, 0, SIGNATURE_SIZE + 4 * WORD) : NULL;
    if (start == NULL || memcmp(start, SIGNATURE, SIGNATURE_SIZE) != 0 ||
        !has_type(start + SIGNATURE_SIZE, "IHDR"))
        return false;
    *width = number_at(start + SIGNATURE_SIZE + 2 * WORD);
    *height = number_at(start + SIGNATURE_SIZE + 3 * WORD);
    return true;
}

GBytes *sc_png_without_metadata(GBytes *file)
{
    size_t size = 0;
    const uint8_t *data = g_bytes_get_data(file, &size);
    GString *kept = g_string_new_len(SIGNATURE, SIGNATURE_SIZE);
    for (size_t at = SIGNATURE_SIZE; at + CHUNK_OVERHEAD <= size;) {
        const uint8_t *chunk = data + at;
        const size_t length = MIN(CHUNK_OVERHEAD + number_at(chunk), size - at);
        if (has_type(chunk, "IHDR") || has_type(chunk, "PLTE") || has_type(chunk, "tRNS") ||
            has_type(chunk, "sBIT") || has_type(chunk, "IDAT") || has_type(chunk, "IEND"))
            g_string_append_len(kept, (const char *)chunk, (gssize)length);
        at = has_type(chunk, "IEND") ? size : at + length;
    }
    return g_string_free_to_bytes(kept);
}
