/* Which region each cell is in, and which regions a camera in each region draws. */
#pragma once

#include "model/level/record.h"

#define SC_REGION_COUNT 32

typedef enum {
    SC_REGIONS_KEEP,
    SC_REGIONS_ONE,
    SC_REGIONS_BLOCKS,
    SC_REGIONS_CONNECTED,
} ScRegionMethod;

typedef enum {
    SC_MASKS_DISTANCE,
    SC_MASKS_TRACED,
} ScMaskMethod;

/* The floors that a camera can be over. */
typedef enum {
    SC_FLOORS_WALKABLE, /* all but narrow ledges that nothing leads to, such as the tops of walls */
    SC_FLOORS_REACHED,  /* those that player starts and teleport targets lead to */
    SC_FLOORS_ALL,
} ScFloors;

#define SC_MIN_CAMERA_HEIGHT 0.05
#define SC_MAX_CAMERA_HEIGHT 1000.0
#define SC_DEFAULT_PLAYER_HEIGHT 1.8

typedef struct {
    ScRecord record;
    GVariant *cells; /* a text for each grid row, a base-32 digit for each cell */
    uint32_t masks[SC_REGION_COUNT];

    /* How they were last generated; meaningless while `generated_from` is empty. */
    ScRegionMethod region_method;
    ScMaskMethod mask_method;
    ScFloors floors;
    float camera_height, player_height;
    float draw_distance;                    /* 0 for no limit */
    bool follows_fog;                       /* the draw distance is where the fog ends */
    char *generated_from, *generated_cells; /* digests of the geometry and the cells then */
    uint32_t generated_masks[SC_REGION_COUNT];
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
