/* Where textures and palettes lie in the PlayStation's video memory, which is 1024 by 512 words of
 * 16 bits. Two frames of 320 by 240 lie below each other at its top left. */
#pragma once

#include "model/console/platform.h"

#define SC_VRAM_WIDTH 1024
#define SC_VRAM_HEIGHT 512
/* Pages start at multiples of these, in words and rows. */
#define SC_VRAM_PAGE_WIDTH 64
#define SC_VRAM_PAGE_HEIGHT 256

#define SC_VRAM_PALETTE (-1)

/* One frame of a texture, or its palette. A frame lies within the page that starts at or before it,
 * at a multiple of its own size, so a texture window can repeat it. */
typedef struct {
    guint texture;           /* its index among those that were packed */
    int frame;               /* or SC_VRAM_PALETTE */
    int x, y, width, height; /* in words and rows */
} ScVramBlock;

/* The blocks (ScVramBlock) by texture, each palette before its frames. NULL if they do not fit. */
GArray *sc_vram_pack(const ScTextureFormat *formats, guint count);
