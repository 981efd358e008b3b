/* The texture files of Quake (WAD2) and Half-Life (WAD3). Touches no files. */
#pragma once

#include "model/base/color.h"

#include <glib.h>

#define SC_WAD_PALETTE_COLORS 256

typedef struct {
    ScColor colors[SC_WAD_PALETTE_COLORS];
} ScWadPalette;

/* Points into the WAD. */
typedef struct {
    int width, height;
    const uint8_t *indices;
    const ScWadPalette *palette; /* NULL in a WAD2, whose textures share the game's */
} ScWadImage;

typedef struct ScWad ScWad;

/* Reads only the directory, so one damaged texture does not spoil the others. */
ScWad *sc_wad_parse(GBytes *file, GError **error);
void sc_wad_free(ScWad *wad);

/* The palette that a WAD2 holds as a lump of its own, or NULL. */
const ScWadPalette *sc_wad_palette(const ScWad *wad);
/* Names are in lower case. */
bool sc_wad_has(const ScWad *wad, const char *name);
/* Those of all its textures, sorted. The WAD owns the texts. */
GList *sc_wad_names(const ScWad *wad);
/* `name` must be one that it has. */
bool sc_wad_image(const ScWad *wad, const char *name, ScWadImage *image, GError **error);

/* ScRgba pixels. With `holes`, the palette's last colour is clear. */
GBytes *sc_wad_image_pixels(const ScWadImage *image, const ScWadPalette *palette, bool holes);
/* Sixteen ramps in about the hues that Quake's palette has, for when that cannot be found. */
ScWadPalette sc_wad_palette_guess(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScWad, sc_wad_free)
