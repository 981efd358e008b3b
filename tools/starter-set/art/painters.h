/* Each draws one texture on an empty canvas, mostly in the ramp that the canvas comes with. */
#pragma once

#include "art/canvas.h"

typedef void Painter(Canvas *canvas);

/* nature.c */
Painter paint_grass, paint_dirt, paint_sand, paint_rock, paint_water, paint_falls, paint_bark,
    paint_leaves, paint_needles, paint_tuft, paint_flowers, paint_wheat, paint_flame, paint_smoke,
    paint_glow, paint_facets;

/* built.c */
Painter paint_cobbles, paint_masonry, paint_plaster, paint_timbering, paint_planks, paint_wood,
    paint_shingles, paint_thatch, paint_window, paint_stripes, paint_lattice, paint_staves,
    paint_crate, paint_rug, paint_shelves, paint_bunting;
