/* What can be done to a PNG file without decoding it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* False for NULL, and for anything that does not start as a PNG does. */
bool sc_png_read_size(GBytes *file, uint32_t *width, uint32_t *height);
/* The same pixels and nothing else. Texts may name a person or a folder of theirs, and a decoder
 * would unpack a compressed one to a thousand times its size. */
GBytes *sc_png_without_metadata(GBytes *file);
