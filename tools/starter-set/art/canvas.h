/* A square of pixel art that wraps around. Each pixel is one of the eight shades of a ramp, which
 * keeps palettes small and lets later strokes lighten or darken earlier ones. */
#pragma once

#include "model/base/color.h"
#include "noise.h"

#include <glib.h>

#define SMALL 32
#define LARGE 64
#define LIGHTEST 7

/* Shades 0, 4 and 7, as 0xrrggbb. */
typedef struct {
    uint32_t dark, middle, light;
} Ramp;

typedef struct {
    const Ramp *ramp; /* NULL for a hole */
    int shade;
} Pixel;

typedef struct {
    int side;
    const Ramp *ramp; /* what is being drawn with */
    Pixel pixels[LARGE * LARGE];
} Canvas;

/* Where a pixel lies in a pattern of irregular stones. */
typedef struct {
    int id;
    vec2s offset; /* from the stone's middle, in stones */
    float joint;  /* how far the nearest joint is, in stones */
} Stone;

void draw_dot(Canvas *canvas, int x, int y, int shade);
void draw_box(Canvas *canvas, int x, int y, int width, int height, int shade);
/* A box that is lit from the top left. */
void draw_block(Canvas *canvas, int x, int y, int width, int height, int shade);
/* A board from one point to another, `width` pixels across, with a lit edge and a shadow. */
void draw_board(Canvas *canvas, int x0, int y0, int x1, int y1, int width);
/* Each digit of the rows is added to `shade`; a space draws nothing. Rows end with '/'. */
void draw_stamp(Canvas *canvas, int x, int y, const char *rows, int shade);
/* Covers everything in dithered patches, `count` to a side, up to `depth` shades from `shade`. */
void draw_patches(Canvas *canvas, float shade, float depth, int count);
void lighten(Canvas *canvas, int x, int y, int shades);
/* Lightens and darkens `count` short runs of pixels that go along (dx, dy). */
void draw_grain(Canvas *canvas, int count, int dx, int dy);

Stone stone_at(const Canvas *canvas, int x, int y, int columns, int rows);

/* ScRgba, top row first. Holes take a middle shade, so that filtering leaves no dark fringe.
 * Other pixels have an alpha from `min_alpha` to 1, the more the lighter they are. */
GBytes *canvas_pixels(const Canvas *canvas, float min_alpha);
