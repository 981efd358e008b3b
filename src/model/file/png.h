/* What can be done to a PNG file without decoding it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* False for NULL, and for anything that does not start as a PNG does. */
bool sc_png_read_size(GBytes *file, uint32_t *width, uint32_t *height);
/* The same image without compressed texts and colour profiles. They change no pixel, and a decoder
 * would unpack them to a thousand times their size. */
GBytes *sc_png_without_packed_notes(GBytes *file);
