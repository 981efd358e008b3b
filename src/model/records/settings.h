/* What describes a level as a whole: its settings, its grid and its palette. */
#pragma once

#include "model/base/color.h"
#include "model/geometry/space.h"
#include "model/level/record.h"

#define SC_PALETTE_SIZE 16

typedef struct {
    ScRecord record;
    char *author;
    char *description;
    char *chapter;
    char *base_level;
    uint32_t flags;
    int32_t object_pool;
    char *baked_from; /* sc_bake_fingerprint() at the last whole bake */
    int32_t subdivide_budget;
    float subdivide_edge;
    bool subdivide_along_shadows;
    bool probes;
    float probe_spacing;
} ScSettings;

typedef struct {
    ScRecord record;
    int32_t origin[2]; /* x and z of the north-west cell */
    int32_t width, height;
    float metres_per_cell;
} ScGrid;

typedef struct {
    ScRecord record;
    ScColor colors[SC_PALETTE_SIZE];
} ScPalette;

SC_DECLARE_RECORD(ScSettings, sc_settings, SC_KIND_SETTINGS)
SC_DECLARE_RECORD(ScGrid, sc_grid, SC_KIND_GRID)
SC_DECLARE_RECORD(ScPalette, sc_palette, SC_KIND_PALETTE)

/* The grid's rectangle at height 0. */
ScBounds sc_grid_bounds(const ScGrid *grid);
/* Lays the grid exactly over `bounds`. False when it had to stop at SC_MAX_GRID_SIDE. */
bool sc_grid_cover(ScGrid *grid, ScBounds bounds);
