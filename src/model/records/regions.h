/* Which region each cell is in, and which regions a camera in each region draws. */
#pragma once

#include "model/level/record.h"

#define SC_REGION_COUNT 32

typedef struct {
    ScRecord record;
    GVariant *cells; /* a text for each grid row, a base-32 digit for each cell */
    uint32_t masks[SC_REGION_COUNT];
} ScRegions;

SC_DECLARE_RECORD(ScRegions, sc_regions, SC_KIND_REGIONS)

/* `column` and `row` count from the grid's origin. Cells that are not listed are in region 0. */
int sc_regions_at(const ScRegions *regions, int column, int row);
/* A bit for each region that has a cell on a grid of this size. */
uint32_t sc_regions_used(const ScRegions *regions, int width, int height);

/* The cells of a grid of this size as a byte each, row after row. Free them with g_free(). */
uint8_t *sc_regions_unpack(const ScRegions *regions, int width, int height);
/* Replaces the cells of unfinished `regions` by such bytes. */
void sc_regions_pack(ScRegions *regions, const uint8_t *cells, int width, int height);

/* Lays the cells out for a grid of this size whose origin moves by whole cells east and south.
 * What falls outside is dropped. */
void sc_regions_refit(ScRegions *regions, int east, int south, int width, int height);
