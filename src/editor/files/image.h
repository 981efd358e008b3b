/* Image files to pixels and back. The bake and the renderer read the same decoded pixels. */
#pragma once

#include "model/records/material.h"

/* Decodes any format that gdk-pixbuf knows into ScRgba pixels, top row first. */
GBytes *sc_image_decode(GBytes *file, int *width, int *height, GError **error);
/* Encodes ScRgba pixels, leaving alpha out if all are opaque. */
GBytes *sc_image_encode_png(GBytes *pixels, int width, int height, GError **error);

/* An unfinished texture with both its PNG and its pixels. Of a PNG file it keeps the
 * compressed pixels, and nothing else. */
ScTexture *sc_texture_from_file_bytes(GBytes *file, GError **error);
ScTexture *sc_texture_from_pixels(GBytes *pixels, int width, int height, GError **error);
/* Fills in the pixels of an unfinished texture from its PNG, and drops the PNG's metadata. */
bool sc_texture_decode(ScTexture *texture, GError **error);
